// What every prime-field kernel provides. All of it is constant-time, and a result may alias an
// operand. The generator proves the bounds below for each field (scripts/generate/layout).
//
// ELEMENTS. `fp` is a structure of FP_LIMBS 64-bit limbs. Its *magnitude* is a public bound on how
// far it is from reduced: constants and products have magnitude 1, and sums add magnitudes.
//
//   fp_from_int(r, a)    a < 2^FP_BITS                     r: 1
//   fp_to_int(r, a)      a <= 16                           r is canonical
//   fp_is_zero(a)        a <= 16
//   fp_add, fp_sub                                         r: a + b
//   fp_halve(r, a)       a <= 2                            r: a + 1
//   fp_carry(r, a)       a <= 16                           r: 1
//   fp_scale(r, a, c)    a <= 4, constant |c| < 2^21       r: 1
//   fp_mul, fp_sqr       each operand <= 4                 r: 1
//
// A kernel may define fp_sqr_in_chain, an inline fp_sqr for the long runs of a square root.
//
// A kernel that is faster at two products than at one defines HAS_PAIRED_PRODUCTS, and has:
//
//   fp_mul_pair(r, a, b, s, c, d)    r = ab and s = cd
//   fp_sqr_pair(r, a, s, b)          r = aa and s = bb
//   fp_power_step_pair(r, times, f)  squares r[0] and r[1] so many times, then multiplies them by
//                                    f[0] and f[1] unless f is nullptr
//
// LANES. `fp4` is four elements side by side. A kernel without vectors gets it from
// kernel/scalar_lanes.h. Each lane obeys the magnitudes above, and also a rule that lets a kernel
// postpone its carries: a product is *loose*, and must be carried before it is multiplied again.
//
//   fp4_pack, fp4_unpack             to and from four `fp` of magnitude <= 4
//   fp4_shuffle(r, a, b, from)       lane i is lane from[i] of (a0..a3, b0..b3)
//   fp4_combine(r, a, s, b, t)       lane i is s[i] * a + t[i] * b, for s, t in {-1, 0, 1, 2}
//   fp4_carry(r, a)                  a sum of up to four loose terms; its magnitude stays
//   fp4_scale(r, a, c)               the same times c[i], for a <= 4; magnitude 1 unless c[i] is 1
//   fp4_mul(r, a, b, hints)          operands are sums of m and n carried terms, with m * n <= 4,
//   fp4_sqr(r, a, hints)             and the product counts as m * n loose terms
//
// A kernel with vectors defines HAS_GATHER. It also has these. A prime that carries no line may
// lack the last three, and fp4_scale.
//
//   fp4_pack_table(t, elements)      makes an `fp4_table` of sixteen `fp`
//   fp4_gather(r, t, at)             lane i is element at[i] of the table. It reads them all
//   fp4_swap_lanes_if(a, b, masks)   exchanges lane i of a and b under masks[i]
//   fp4_step_mul(r, a, b, hints)     fp4_mul of operands <= 2 in a line's step, where speed is
//                                    worth code
//   fp4_pick_pair(r, s, a, mask)     lanes 0, 1 of r and s are those of a, or its lanes 2, 3 under
//                                    the mask. Lanes 2, 3 hold both pairs of a, one in r and one in
//                                    s, in either order. All are carried as by fp4_carry
//   fp4_prepare_multiplier(m, q, x)  makes x ready for the next one, and also q = d / c
//   fp4_scale_and_mul(r, a, c, d, m) (c * a0, d * a1, a2, x * a3) for small c and d, from up to
//                                    four loose terms. A Hadamard and a carry may follow. With
//                                    LANES_FUSE_HADAMARD, it is the Hadamard of (a0, q * a1, a2,
//                                    x * a3), and a carry may follow
//
// If a ladder in each lane is faster than four that each fill the lanes, it defines HAS_BUNDLES.
// If one register holds all four lanes, it also defines HAS_WIDE_LANES and has:
//
//   fp4_carry_fully(r, a)            fp4_carry, from magnitude 4 to 1
//   fp4_swap_neighbours_if(r, mask)  exchanges lanes 0 and 1, and lanes 2 and 3, under the mask
//   fp4_look_up(r, table, rows, at)  lane i is lane i of row at[i]. It reads every row
//
// A kernel that defines HAS_SCALED_HADAMARD has, for a <= 2 and 0 < c, d < 512:
//
//   fp4_scaled_hadamard(r, a, c, d)  (c a0 + d a1, c a0 - d a1, c a2 + d a3, c a2 - d a3), carried
//
// A kernel whose products may be calls can define fp4_lone_mul(r, a, b) and fp4_lone_sqr(r, a),
// which never are.
#pragma once

#include "base/lookup.h"
#include "integer/modular.h"

// Four compile-time constants, one for each lane.
typedef struct {
  int32_t lane[4];
} lanes;

#define LANES(a, b, c, d) ((lanes){{a, b, c, d}})
#define EVERY_LANE(a) LANES(a, a, a, a)

// A hint is a promise about one lane of a product. A narrow kernel uses it to skip work. A wide one
// ignores it, so the operands of every lane that is read are within the bounds.
enum {
  LANE_PRODUCT, // no promise
  LANE_SQUARE,  // both operands are equal
  LANE_BY_ONE,  // the second operand is 1; the magnitude of the first stays
  LANE_UNUSED,  // the result is never read
};

XL_INLINE bool every_lane_is(lanes values, int32_t wanted) {
  return values.lane[0] == wanted && values.lane[1] == wanted && values.lane[2] == wanted &&
         values.lane[3] == wanted;
}
