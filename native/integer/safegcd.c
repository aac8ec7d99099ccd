// Constant-time inversion by divsteps: Bernstein and Yang, "Fast constant-time gcd computation and
// modular inversion" (2019), in the variant that starts at delta = 1/2.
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
enum { FIRST_ENTRY = 20, SECOND_ENTRY = 41 };

static int64_t pack(uint64_t low_bits, int entry) {
  int64_t truncated = (int64_t)(low_bits << (64 - ROUND_STEPS)) >> (64 - ROUND_STEPS);
  return truncated + (INT64_C(1) << (entry + ROUND_STEPS));
}

static void unpack(int64_t *first, int64_t *second, int64_t packed) {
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

XL_INLINE transition run_round(int64_t *zeta_io, uint64_t f_bits, uint64_t g_bits) {
  int64_t zeta = *zeta_io;
  int64_t f = pack(f_bits, FIRST_ENTRY);
  int64_t g = pack(g_bits, SECOND_ENTRY);
  XL_UNROLL
  for (int step = 0; step < ROUND_STEPS; step++) {
    divstep(&zeta, &f, &g);
  }
  *zeta_io = zeta;
  transition t;
  unpack(&t.u, &t.v, f);
  unpack(&t.q, &t.r, g);
  return t;
}

static transition run_batch(int64_t *zeta, uint64_t f, uint64_t g) {
  transition total = {1, 0, 0, 1};
  for (int round = 0; round < BATCH_ROUNDS; round++) {
    transition t = run_round(zeta, f, g);
    uint64_t next_f = ((uint64_t)t.u * f + (uint64_t)t.v * g) >> ROUND_STEPS;
    g = ((uint64_t)t.q * f + (uint64_t)t.r * g) >> ROUND_STEPS;
    f = next_f;
    total = (transition){t.u * total.u + t.v * total.q, t.u * total.v + t.v * total.r,
                         t.q * total.u + t.r * total.q, t.q * total.v + t.r * total.r};
  }
  return total;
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

// The multiple of the modulus that clears the low limb of a * d + b * e. It first adds the modulus
// to a negative d or e, which keeps both within (-2 * modulus, modulus).
XL_INLINE int64_t clearing_multiple(int64_t a, int64_t b, const limb *de, size_t top,
                                    uint64_t inverse) {
  uint64_t lift = ((uint64_t)a & xl_mask_if_negative(de[top].x)) +
                  ((uint64_t)b & xl_mask_if_negative(de[top].y));
  uint64_t low = (uint64_t)a * (uint64_t)de[0].x + (uint64_t)b * (uint64_t)de[0].y;
  return (int64_t)(lift - ((low * inverse + lift) & LIMB_MASK));
}

// Adds the modulus to a negative d, then negates d under the mask and propagates its carries.
static void lift_and_negate(limb *de, size_t limbs, xl_mask negate) {
  xl_mask lift = xl_mask_if_negative(de[limbs - 1].x);
  int64_t carry = 0;
  for (size_t i = 0; i < limbs; i++) {
    uint64_t lifted = (uint64_t)de[i].x + ((uint64_t)de[i].modulus & lift);
    int64_t sum = (int64_t)((lifted ^ negate) - negate) + carry;
    carry = sum >> LIMB_BITS;
    de[i].x = i + 1 < limbs ? sum & LIMB_MASK : sum;
  }
}

void xl_mod_invert(xl_int *r, const xl_int *a, const xl_modulus *m) {
  const size_t limbs = (m->bits + 1) / LIMB_BITS + 1;
  const size_t top = limbs - 1;
  if (top >= MAX_LIMBS) {
    __builtin_trap();
  }
  // Enough steps for every input: the bound that Wuille's safegcd-bounds proves for this variant.
  const unsigned steps = (45907 * m->bits + 30179) / 19929;

  // Invariant: d * a = f and e * a = g, modulo m.
  limb fg[MAX_LIMBS];
  limb de[MAX_LIMBS];
  for (unsigned i = 0; i <= top; i++) {
    const int64_t modulus = (int64_t)xl_int_bits(&m->value, i * LIMB_BITS, LIMB_BITS);
    fg[i] = (limb){modulus, (int64_t)xl_int_bits(a, i * LIMB_BITS, LIMB_BITS), 0};
    de[i] = (limb){0, i == 0, modulus};
  }
  int64_t zeta = -1;
  for (size_t batches = (steps + LIMB_BITS - 1) / LIMB_BITS; batches > 0; batches--) {
    transition t = run_batch(&zeta, (uint64_t)fg[0].x, (uint64_t)fg[0].y);
    // Each batch reads one limb, and so does the end. The limbs above those no longer matter.
    apply(fg, batches < limbs ? batches + 1 : limbs, &t, 0, 0);
    apply(de, limbs, &t, clearing_multiple(t.u, t.v, de, top, m->inverse),
          clearing_multiple(t.q, t.r, de, top, m->inverse));
  }

  // Now f = +-1, which its bit 1 tells apart, and the inverse is +-d.
  lift_and_negate(de, limbs, xl_mask_from_bit((uint64_t)fg[0].x >> 1));
  lift_and_negate(de, limbs, XL_FALSE);
  *r = (xl_int){};
  for (unsigned i = 0; i < limbs; i++) {
    xl_int_set_bits(r, i * LIMB_BITS, (uint64_t)de[i].x);
  }
}
