// Reads moduli and scalars, and writes their fractions, for half-size.test.js.
#include <stdio.h>

#include "integer/half_size.h"
#include "integer/recode.h"

int main(void) {
  xl_int input[2];
  while (fread(input, sizeof input, 1, stdin) == 1) {
    const xl_modulus n = {.value = input[0], .bits = xl_int_length_vartime(&input[0])};
    xl_fraction fraction;
    xl_half_size_vartime(&fraction, &input[1], &n);
    const xl_int output[3] = {fraction.num, fraction.den, {{fraction.is_negative}}};
    if (fwrite(output, sizeof output, 1, stdout) != 1) {
      return 1;
    }
  }
  return 0;
}
