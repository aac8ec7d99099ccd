// Euclid's algorithm on n and k, stopped half way. Lehmer's method runs it on the leading words.
#include "integer/half_size.h"

#include "integer/int.h"

enum { LEADING_BITS = 62 };

// After some steps, remainder i is +-(u[i] * a - v[i] * b), and the signs alternate.
typedef struct {
  uint64_t u[2];
  uint64_t v[2];
  unsigned steps;
} cofactors;

// Runs until b is below `least`, or Jebelean's condition no longer shows that the quotient is also
// that of the whole numbers.
static cofactors run_leading_vartime(uint64_t a, uint64_t b, uint64_t least) {
  cofactors c = {{1, 0}, {0, 1}, 0};
  while (b >= least) {
    const uint64_t quotient = a / b;
    const uint64_t remainder = a % b;
    const uint64_t u = c.u[0] + quotient * c.u[1];
    const uint64_t v = c.v[0] + quotient * c.v[1];
    if (remainder < v || b - remainder < v + c.v[1]) {
      break;
    }
    c = (cofactors){{c.u[1], u}, {c.v[1], v}, c.steps + 1};
    a = b;
    b = remainder;
  }
  return c;
}

// The remainders subtract. The multipliers of k alternate in sign, so their magnitudes add.
static void apply(xl_int pair[2], const cofactors *c, bool subtracts) {
  xl_int terms[2][2];
  for (unsigned i = 0; i < 2; i++) {
    xl_int_scale(&terms[i][0], &pair[0], c->u[i]);
    xl_int_scale(&terms[i][1], &pair[1], c->v[i]);
  }
  for (unsigned i = 0; i < 2; i++) {
    const unsigned larger = (c->steps + i) % 2;
    if (subtracts) {
      xl_int_sub(&pair[i], &terms[i][larger], &terms[i][1 - larger]);
    } else {
      xl_int_add(&pair[i], &terms[i][0], &terms[i][1]);
    }
  }
}

void xl_half_size_vartime(xl_fraction *r, const xl_int *k, const xl_modulus *n) {
  const unsigned half = (n->bits + 1) / 2;
  xl_int remainders[2] = {n->value, *k};
  xl_int multipliers[2] = {{}, {{1}}};
  unsigned steps = 0;
  while (xl_int_length_vartime(&remainders[1]) > half) {
    const unsigned length = xl_int_length_vartime(&remainders[0]);
    const unsigned shift = length > LEADING_BITS ? length - LEADING_BITS : 0;
    const cofactors c = run_leading_vartime(xl_int_bits(&remainders[0], shift, LEADING_BITS),
                                            xl_int_bits(&remainders[1], shift, LEADING_BITS),
                                            UINT64_C(1) << (half > shift ? half - shift : 0));
    if (c.steps == 0) {
      break;
    }
    apply(remainders, &c, true);
    apply(multipliers, &c, false);
    steps += c.steps;
  }
  *r = (xl_fraction){remainders[1], multipliers[1], steps % 2 == 1};
}
