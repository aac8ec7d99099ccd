// Key exchange on the Q-curve: x([4](k0 + k1 psi)P), where a scalar holds k0 and then k1.
// The peer's value, which is public, decides the route. On the curve it is a joint window on the
// isogenous Edwards curve, and on the twist the paper's x-only chain.
#pragma once

#include "model/endomorphism/edwards_step.h"
#include "model/endomorphism/psi.h"
#include "model/line/isogeny.h"
#include "model/line/keys.h"
#include "model/multiply/interleave.h"

static_assert(CLEAR == 2 * ROUND_TRIP, "one doubling and the isogeny must make up the cofactor");

enum { JOINT_BITS = 2, JOINT_DIGITS = MAX_CHAIN_BITS / JOINT_BITS, JOINT_ENTRIES = 8 };

// Row 4i + j is [2i + 1]P + [2j - 3]Q.
XL_LOCAL void joint_table(addend table[JOINT_ENTRIES], const point *p, const addend *q,
                          const point *q_point) {
  addend twice_q;
  addend twice_p;
  point sum = *q_point;
  point_double(&sum, 1);
  addend_from_point(&twice_q, &sum);
  sum = *p;
  point_double(&sum, 1);
  addend_from_point(&twice_p, &sum);

  point sums[2] = {*p};
  point_add_vartime(&sums[0], q, true);
  point_add_vartime(&sums[0], &twice_q, true);
  sums[1] = sums[0];
  point_add(&sums[1], &twice_p);
  for (int j = 0; j < 4; j++) {
    for (int i = 0; i < 2; i++) {
      if (j > 0) {
        point_add(&sums[i], &twice_q);
      }
      addend_from_point(&table[4 * i + j], &sums[i]);
    }
  }
}

// Two bits of (k | 1) / 2 + 2^127. As b, they stand for the digit 2b - 3 of k | 1.
XL_INLINE uint32_t joint_digit(const xl_int *k, unsigned i) {
  const uint32_t top = i == JOINT_DIGITS - 1 ? 2 : 0;
  return (uint32_t)xl_int_bits(k, JOINT_BITS * i + 1, JOINT_BITS) | top;
}

// [k0]P + [k1]Q for points of odd order: 126 doublings and 66 additions after the table.
XL_OUTLINE void joint_window(point *r, const point bases[2], const multiscalar *k) {
  addend addends[2];
  addend table[JOINT_ENTRIES];
  addend_from_point(&addends[0], &bases[0]);
  addend_from_point(&addends[1], &bases[1]);
  joint_table(table, &bases[0], &addends[1], &bases[1]);

  point_set_identity(r);
  for (unsigned i = JOINT_DIGITS; i-- > 0;) {
    const uint32_t digits = 4 * joint_digit(&k->part[0], i) + joint_digit(&k->part[1], i);
    const xl_mask is_negative = ~xl_mask_from_bit(digits >> 3);
    addend found;
    xl_lookup(&found, table, sizeof found, JOINT_ENTRIES,
              (digits ^ (uint32_t)is_negative) & (JOINT_ENTRIES - 1));
    addend_negate_if(&found, is_negative);
    if (i > 0) {
      add_and_double(r, &found, JOINT_BITS);
    } else {
      point_add(r, &found);
    }
  }
  // An even part was taken as one more.
  for (int j = 0; j < 2; j++) {
    point corrected = *r;
    addend_negate(&addends[j], &addends[j]);
    point_add(&corrected, &addends[j]);
    xl_copy_if(r, &corrected, sizeof corrected, ~xl_mask_from_bit(k->part[j].word[0]));
  }
}

// The Edwards images of a point of odd order and of psi of it. False for a point on the twist.
static bool lift_bases_vartime(point bases[2], const ratio *x) {
  ratio y;
  if (!cubic_lift(&y, x)) {
    return false;
  }
  point_from_cubic(&bases[0], x, &y);
  ratio image_x;
  ratio image_y;
  psi_x(&image_x, x);
  psi_y(&image_y, x, &y.num);
  point_from_cubic(&bases[1], &image_x, &image_y);
  return true;
}

// Gives the identity if the key is malformed or has small order.
static void multiply_one(ratio *r, const xl_int *scalar, xl_bytes key) {
  multiscalar k = {{{{scalar->word[0], scalar->word[1]}}, {{scalar->word[2], scalar->word[3]}}}};
  ratio peer = {.den = FE_ONE};
  ratio doubled;
  const bool is_reduced = decode_key(&peer.num, key);
  x_double(&doubled, &peer);
  x_double(r, &doubled);
  // The curve's small-order points all have order 2, so `doubled` has odd order there.
  point bases[2];
  if (!is_reduced || line_is_identity(r)) {
    line_identity(r);
  } else if (lift_bases_vartime(bases, &doubled)) {
    point multiple;
    joint_window(&multiple, bases, &k);
    x_from_point(r, &multiple);
  } else {
    psi_chain(r, &peer.num, &k, nullptr);
    x_double(r, r);
    x_double(r, r);
  }
}

static void multiply(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                     const xl_bytes *keys, size_t count) {
  ratio results[XL_GROUP_BATCH];
  for (size_t i = 0; i < count; i++) {
    multiply_one(&results[i], &scalars[i], keys[i]);
    accepted[i] = ~line_is_identity(&results[i]);
  }
  encode_ratios(shared, results, count);
}

XL_INLINE bool multiply_key_vartime(ratio *r, xl_bytes key, const xl_int *k) {
  ratio x;
  point bases[2];
  if (!decode_cleared_vartime(&x, key, CLEAR) || !lift_bases_vartime(bases, &x)) {
    return false;
  }
  multiscalar parts;
  term terms[2];
  decompose(&parts, k, &THEOREM_3);
  for (int j = 0; j < 2; j++) {
    term_init_vartime(&terms[j], &bases[j], &parts.part[j], nullptr);
  }
  point sum;
  interleave_vartime(&sum, nullptr, 0, terms, 2, nullptr);
  x_from_point(r, &sum);
  return true;
}
