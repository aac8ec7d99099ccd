// Reads primes and values, and writes whether each value is a square, for jacobi.test.js.
#include <stdio.h>

#include "integer/recode.h"

int main(void) {
  xl_int input[2];
  while (fread(input, sizeof input, 1, stdin) == 1) {
    const xl_modulus p = {.value = input[0], .bits = xl_int_length_vartime(&input[0])};
    if (putchar(xl_mod_is_square_vartime(&input[1], &p)) == EOF) {
      return 1;
    }
  }
  return 0;
}
