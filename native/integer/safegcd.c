// Constant-time inversion: divsteps take (modulus, a) to (+-1, 0), and (d, e) follow them.
#include "integer/divsteps.h"

XL_INLINE transition run_round(int64_t *zeta_io, uint64_t f_bits, uint64_t g_bits) {
  int64_t zeta = *zeta_io;
  int64_t f = pack(f_bits, FIRST_ENTRY, ROUND_STEPS);
  int64_t g = pack(g_bits, SECOND_ENTRY, ROUND_STEPS);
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
  const effort needed = effort_for_vartime(m);
  const size_t limbs = needed.limbs;
  const size_t top = limbs - 1;

  // Invariant: d * a = f and e * a = g, modulo m.
  limb fg[MAX_LIMBS];
  limb de[MAX_LIMBS];
  for (unsigned i = 0; i <= top; i++) {
    const int64_t modulus = limb_of(&m->value, i);
    fg[i] = (limb){modulus, limb_of(a, i), 0};
    de[i] = (limb){0, i == 0, modulus};
  }
  int64_t zeta = -1;
  for (size_t batches = needed.batches; batches > 0; batches--) {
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
