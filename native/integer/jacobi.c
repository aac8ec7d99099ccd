// The Jacobi symbol in constant time, after Hamburg, "Computing the Jacobi symbol using
// Bernstein-Yang" (2021). Divsteps take (g / |f|) from (a / modulus) to (0 / 1). Its sign flips:
//
//   - where g is halved, and f is 3 or 5 modulo 8
//   - where (f, g) turns to (g, -f), and f goes from 1 to 3 modulo 4
//   - where such a turn takes f from positive to negative
//
// A round sees only low bits, so not the sign of f. But it knows that sign for the start (+0, 1),
// where it is that of the packed word. Every turn is clockwise, and up to sign the real start is
// less than half a circle ahead. So its f changes sign as often or once more, which parity settles.
#include "integer/divsteps.h"

// The last step still needs three exact bits of f.
enum { SYMBOL_STEPS = LOW_BITS - 2 };

typedef struct {
  uint64_t flips; // bit 1 counts those of the first two kinds
  uint64_t sign_changes;
} tally;

// Returns the transition scaled by 2^LIMB_BITS.
XL_INLINE transition run_counted_round(tally *counted, int64_t *zeta, const limb *lowest) {
  int64_t f = pack((uint64_t)lowest->x, FIRST_ENTRY, SYMBOL_STEPS);
  int64_t g = pack((uint64_t)lowest->y, SECOND_ENTRY, SYMBOL_STEPS);
  XL_COMPACT_LOOP
  for (int step = 0; step < SYMBOL_STEPS; step++) {
    const uint64_t before = (uint64_t)f;
    divstep(zeta, &f, &g);
    const uint64_t after = (uint64_t)f;
    counted->flips ^= (before & after) ^ (after >> 1);
    counted->sign_changes += (before ^ after) >> 63;
  }
  transition t;
  unpack(&t.u, &t.v, f);
  unpack(&t.q, &t.r, g);
  const int64_t scale = INT64_C(1) << (LIMB_BITS - SYMBOL_STEPS);
  return (transition){t.u * scale, t.v * scale, t.q * scale, t.r * scale};
}

xl_mask xl_mod_is_square(const xl_int *a, const xl_modulus *m) {
  const effort needed = effort_for_vartime(m);
  const size_t limbs = needed.limbs;
  limb fg[MAX_LIMBS];
  for (unsigned i = 0; i < limbs; i++) {
    fg[i] = (limb){limb_of(&m->value, i), limb_of(a, i), 0};
  }
  tally counted = {};
  int64_t zeta = -1;
  for (unsigned done = 0; done < needed.steps; done += SYMBOL_STEPS) {
    const transition t = run_counted_round(&counted, &zeta, &fg[0]);
    apply(fg, limbs, &t, 0, 0);
    const uint64_t is_negative = (uint64_t)fg[limbs - 1].x >> 63;
    counted.sign_changes += (counted.sign_changes ^ is_negative) & 1;
  }
  // f started positive, so every odd change made it negative. For a = 0 it never changes, and the
  // flips of an even number of steps cancel.
  return ~xl_mask_from_bit((counted.flips ^ (counted.sign_changes + 1)) >> 1);
}
