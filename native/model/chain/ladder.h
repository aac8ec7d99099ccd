// The Montgomery ladder from single operations, for lines whose constants are too large for
// model/line/ladder.h. It takes and gives wire coordinates, as that one does.
#pragma once

#include "integer/int.h"
#include "model/chain/line.h"
#include "model/counts.h"

XL_LOCAL void ratios_swap_if(ratio *a, ratio *b, xl_mask condition) {
  const ratio first = *a;
  fe_copy_if(&a->num, &b->num, condition);
  fe_copy_if(&a->den, &b->den, condition);
  fe_copy_if(&b->num, &first.num, condition);
  fe_copy_if(&b->den, &first.den, condition);
}

// k has exactly `bits` bits, so the ladder starts from (P, 2P).
XL_OUTLINE void ladder(ratio *r, const fe *x, const xl_int *k, unsigned bits, xl_counts *counts) {
  *r = (ratio){*x, FE_ONE};
  if (bits == 1) {
    return;
  }
  xl_tally(counts, (xl_counts){.doublings = 1, .ladder_steps = bits - 1});
  line_to_cubic(r);
  const fe difference = r->num;
  ratio next;
  x_double(&next, r);
  uint64_t previous = 0;
  for (unsigned i = bits - 1; i-- > 0;) {
    const uint64_t bit = xl_int_bit(k, i);
    ratios_swap_if(r, &next, xl_mask_from_bit(bit ^ previous));
    x_add(&next, r, &next, &difference);
    x_double(r, r);
    previous = bit;
  }
  ratios_swap_if(r, &next, xl_mask_from_bit(previous));
  line_from_cubic(r);
}
