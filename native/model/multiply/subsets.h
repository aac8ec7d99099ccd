// The table of a comb, or of a method with several bases.
#pragma once

#include "model/multiply/law.h"

// sums[x] is points[0], plus points[m + 1] for each bit m that is set in x.
XL_LOCAL void subset_sums_vartime(point *sums, const point *points, int count) {
  sums[0] = points[0];
  for (int m = 1, filled = 1; m < count; m++, filled *= 2) {
    addend next;
    addend_from_point(&next, &points[m]);
    for (int x = 0; x < filled; x++) {
      sums[filled + x] = sums[x];
      point_add_vartime(&sums[filled + x], &next, false);
    }
  }
}
