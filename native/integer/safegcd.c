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

// Limbs lie in [0, 2^LIMB_BITS), but for the top one, which carries the sign.
typedef struct {
  int64_t limb[MAX_LIMBS];
} number;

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

// (x, y) = (t * (x, y) + (x_multiple, y_multiple) * modulus) / 2^LIMB_BITS, an exact division.
XL_INLINE void apply(number *x, number *y, const transition *t, const number *modulus,
                     int64_t x_multiple, int64_t y_multiple, size_t limbs) {
  product x_sum = 0;
  product y_sum = 0;
  for (size_t i = 0; i < limbs; i++) {
    x_sum += (product)t->u * x->limb[i] + (product)t->v * y->limb[i];
    y_sum += (product)t->q * x->limb[i] + (product)t->r * y->limb[i];
    x_sum += (product)x_multiple * modulus->limb[i];
    y_sum += (product)y_multiple * modulus->limb[i];
    if (i > 0) {
      x->limb[i - 1] = (int64_t)x_sum & LIMB_MASK;
      y->limb[i - 1] = (int64_t)y_sum & LIMB_MASK;
    }
    x_sum >>= LIMB_BITS;
    y_sum >>= LIMB_BITS;
  }
  x->limb[limbs - 1] = (int64_t)x_sum;
  y->limb[limbs - 1] = (int64_t)y_sum;
}

// The multiple of the modulus that clears the low limb of a * d + b * e. It first adds the modulus
// to a negative d or e, which keeps both within (-2 * modulus, modulus).
static int64_t clearing_multiple(int64_t a, int64_t b, const number *d, const number *e, size_t top,
                                 uint64_t inverse) {
  uint64_t lift = ((uint64_t)a & xl_mask_if_negative(d->limb[top])) +
                  ((uint64_t)b & xl_mask_if_negative(e->limb[top]));
  uint64_t low = (uint64_t)a * (uint64_t)d->limb[0] + (uint64_t)b * (uint64_t)e->limb[0];
  return (int64_t)(lift - ((low * inverse + lift) & LIMB_MASK));
}

static void number_from_int(number *r, const xl_int *a, size_t limbs) {
  for (unsigned i = 0; i < limbs; i++) {
    r->limb[i] = (int64_t)xl_int_bits(a, i * LIMB_BITS, LIMB_BITS);
  }
}

// r = (negate ? -r : r), plus the modulus if r was negative; carries are then propagated.
static void lift_and_negate(number *r, const number *modulus, xl_mask negate, size_t limbs) {
  xl_mask lift = xl_mask_if_negative(r->limb[limbs - 1]);
  int64_t carry = 0;
  for (size_t i = 0; i < limbs; i++) {
    uint64_t lifted = (uint64_t)r->limb[i] + ((uint64_t)modulus->limb[i] & lift);
    int64_t sum = (int64_t)((lifted ^ negate) - negate) + carry;
    carry = sum >> LIMB_BITS;
    r->limb[i] = i + 1 < limbs ? sum & LIMB_MASK : sum;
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
  number modulus = {};
  number_from_int(&modulus, &m->value, limbs);
  number f = modulus;
  number g = {};
  number_from_int(&g, a, limbs);
  number d = {};
  number e = {{1}};
  int64_t zeta = -1;
  for (unsigned done = 0; done < steps; done += LIMB_BITS) {
    transition t = run_batch(&zeta, (uint64_t)f.limb[0], (uint64_t)g.limb[0]);
    apply(&f, &g, &t, &modulus, 0, 0, limbs);
    apply(&d, &e, &t, &modulus, clearing_multiple(t.u, t.v, &d, &e, top, m->inverse),
          clearing_multiple(t.q, t.r, &d, &e, top, m->inverse), limbs);
  }

  // Now f = +-1, so the inverse is +-d.
  lift_and_negate(&d, &modulus, xl_mask_if_negative(f.limb[top]), limbs);
  lift_and_negate(&d, &modulus, XL_FALSE, limbs);
  *r = (xl_int){};
  for (unsigned i = 0; i < limbs; i++) {
    xl_int_set_bits(r, i * LIMB_BITS, (uint64_t)d.limb[i]);
  }
}
