// Divsteps, on which the constant-time inverse and Jacobi symbol run: Bernstein and Yang, "Fast
// constant-time gcd computation and modular inversion" (2019), in the variant that starts at
// delta = 1/2.
#pragma once

#include "integer/modular.h"

// A round runs divsteps inside one word. A batch of rounds consumes one limb.
#ifdef __wasm__
typedef int64_t product;
enum { ROUND_STEPS = 15, BATCH_ROUNDS = 2 };
#else
typedef __int128_t product;
enum { ROUND_STEPS = 20, BATCH_ROUNDS = 3 };
#endif

enum { LIMB_BITS = ROUND_STEPS * BATCH_ROUNDS, MAX_LIMBS = XL_INT_BITS / LIMB_BITS };
#define LIMB_MASK ((INT64_C(1) << LIMB_BITS) - 1)

// One limb of f and g, or of d and e. Limbs lie in [0, 2^LIMB_BITS), but for the top one, which
// carries the sign. With the modulus beside them, a pass needs only one pointer.
typedef struct {
  int64_t x, y, modulus;
} limb;

// After n steps, 2^n * f' = u * f + v * g and 2^n * g' = q * f + r * g.
typedef struct {
  int64_t u, v, q, r;
} transition;

// A packed word holds the low bits of f or g, then its row of the matrix. The low bits stay within
// +-2^19 and each entry within (-2^20, 2^20], so the three fields never run into each other.
enum { LOW_BITS = 20, FIRST_ENTRY = LOW_BITS, SECOND_ENTRY = 41 };

// The row starts as 2^steps in one entry, since each step halves it.
XL_INLINE int64_t pack(uint64_t low_bits, int entry, int steps) {
  int64_t truncated = (int64_t)(low_bits << (64 - LOW_BITS)) >> (64 - LOW_BITS);
  return truncated + (INT64_C(1) << (entry + steps));
}

XL_LOCAL void unpack(int64_t *first, int64_t *second, int64_t packed) {
  const int64_t entry_bias = (1 << 20) - 1;
  int64_t biased = packed + (1 << 19) + (entry_bias << FIRST_ENTRY);
  *first = ((biased >> FIRST_ENTRY) & ((1 << 21) - 1)) - entry_bias;
  *second = biased >> SECOND_ENTRY;
}

// One divstep. zeta is -(delta + 1/2), so it is negative exactly when delta is positive.
//   delta > 0 and g odd:  (delta, f, g) = (1 - delta, g, (g - f) / 2)
//   otherwise:            (delta, f, g) = (1 + delta, f, (g + (g mod 2) * f) / 2)
XL_INLINE void divstep(int64_t *zeta, int64_t *f, int64_t *g) {
#ifdef __x86_64__
  // Conditional moves make the chain through g four cycles long, where masks need six.
  int64_t next = *g + *f;
  __asm__("testb $1, %b[g]\n\t"
          "cmovzq %[g], %[next]\n\t"
          "testq %[delta_is_positive], %[g]\n\t"
          "cmovnzq %[difference], %[next]\n\t"
          "cmovnzq %[g], %[f]\n\t"
          "cmovnzq %[flipped], %[zeta]"
          : [next] "+&r"(next), [f] "+&r"(*f), [zeta] "+&r"(*zeta)
          : [g] "r"(*g), [difference] "r"(*g - *f), [flipped] "r"(~*zeta),
            [delta_is_positive] "r"((uint64_t)*zeta >> 63)
          : "cc");
#else
  const int64_t delta_is_positive = (int64_t)xl_mask_if_negative(*zeta);
  const int64_t g_is_odd = (int64_t)xl_mask_from_bit((uint64_t)*g);
  const int64_t swap = delta_is_positive & g_is_odd;
  const int64_t next = *g + (((*f ^ delta_is_positive) - delta_is_positive) & g_is_odd);
  *f ^= (*f ^ *g) & swap;
  *zeta ^= swap;
#endif
  *g = next >> 1;
  *zeta -= 1;
}

XL_INLINE product dot(const limb *a, int64_t of_x, int64_t of_y, int64_t of_modulus) {
  return (product)of_x * a->x + (product)of_y * a->y + (product)of_modulus * a->modulus;
}

// (x, y) = (t * (x, y) + (x_multiple, y_multiple) * modulus) / 2^LIMB_BITS, an exact division.
XL_INLINE void apply(limb *pair, size_t limbs, const transition *t, int64_t x_multiple,
                     int64_t y_multiple) {
  product x_sum = dot(pair, t->u, t->v, x_multiple) >> LIMB_BITS;
  product y_sum = dot(pair, t->q, t->r, y_multiple) >> LIMB_BITS;
  for (const limb *const top = pair + limbs - 1; pair != top; pair++) {
    x_sum += dot(pair + 1, t->u, t->v, x_multiple);
    y_sum += dot(pair + 1, t->q, t->r, y_multiple);
    pair->x = (int64_t)x_sum & LIMB_MASK;
    pair->y = (int64_t)y_sum & LIMB_MASK;
    x_sum >>= LIMB_BITS;
    y_sum >>= LIMB_BITS;
  }
  pair->x = (int64_t)x_sum;
  pair->y = (int64_t)y_sum;
}

typedef struct {
  size_t limbs; // for a signed number as long as the modulus
  unsigned steps;
  unsigned batches;
} effort;

// The steps suffice for every input: it is the bound that Wuille's safegcd-bounds proves for this
// variant. These divisions stay out of line, so that the scan for division covers their callers.
XL_OUTLINE effort effort_for_vartime(const xl_modulus *m) {
  const size_t top = (m->bits + 1) / LIMB_BITS;
  if (top >= MAX_LIMBS) {
    __builtin_trap();
  }
  const unsigned steps = (45907 * m->bits + 30179) / 19929;
  return (effort){top + 1, steps, (steps + LIMB_BITS - 1) / LIMB_BITS};
}

XL_INLINE int64_t limb_of(const xl_int *a, unsigned index) {
  return (int64_t)xl_int_bits(a, index * LIMB_BITS, LIMB_BITS);
}
