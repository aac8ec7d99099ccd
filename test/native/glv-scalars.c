// Reads scalars below the order, and prints for each whether a key exchange with the generator
// agrees with the generator's table. INSTANCE names the generated source of glv127j0.
#include <stdio.h>

#include INSTANCE // NOLINT(bugprone-suspicious-include): the multiplication is static

int main(void) {
  static const fe generator = LINE_GENERATOR;
  uint8_t key[FE_BYTES];
  fe_encode(key, &generator);
  xl_int k;
  while (fread(&k, sizeof k, 1, stdin) == 1) {
    point multiple;
    ratio expected;
    ratio found;
    multiply_generator_vartime(&multiple, &k);
    x_from_point(&expected, &multiple);
    const bool is_accepted = glv_multiply(&found, (xl_bytes){key, FE_BYTES}, &k, false);
    // (0 : 0) would equal everything.
    const bool agrees = is_accepted && fe_is_zero(&found.den) == fe_is_zero(&expected.den) &&
                        ratio_equals(&found, &expected);
    putchar(agrees ? '1' : '0');
  }
  return 0;
}
