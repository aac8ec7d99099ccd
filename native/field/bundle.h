// Independent elements that go through one formula together: four where the kernel gains by it, and
// otherwise one. The operands of a product are sums of up to two results, and those are carried.
#pragma once

#include "kernel/contract.h"

#ifdef HAS_BUNDLES

enum { BUNDLE_WIDTH = 4 };

typedef fe4 bundle;

#define bundle_pack fe4_pack
#define bundle_unpack fe4_unpack
#define bundle_add fe4_add
#define bundle_sub fe4_sub
#define bundle_butterfly fe4_sum_and_difference
#define bundle_mul fe4_times
#define bundle_sqr fe4_square
#define bundle_scale(r, a, factor) fe4_scale(r, a, EVERY_LANE(factor))
// Element i moves from the second bundle to the first under conditions[i]. The second is spoilt.
#define bundle_move_if fe4_swap_lanes_if

#else

enum { BUNDLE_WIDTH = 1 };

typedef fe bundle;

#define bundle_pack fe_carry
#define bundle_unpack fe_carry
#define bundle_add fe_add
#define bundle_sub fe_sub
#define bundle_mul fe_mul
#define bundle_sqr fe_sqr
#define bundle_scale fe_scale
#define bundle_move_if(r, a, conditions) fe_copy_if(r, a, (conditions)[0])

// Only the difference may alias an operand.
XL_INLINE void bundle_butterfly(bundle *sum, bundle *difference, const bundle *a, const bundle *b) {
  fe_add(sum, a, b);
  fe_sub(difference, a, b);
}

#endif
