// Multiplication of the generator, for k < n.
#pragma once

#include "model/multiply/comb.h"
#include "model/multiply/window.h"

#if HAS_UNIFIED_ADDITION

#ifdef fe4_gather
#include "model/edwards/lane_comb.h"
#else
XL_LOCAL void multiply_generator(point *r, const xl_int *k) {
  comb_multiply(r, get_base_comb(), k, BASE_BLOCKS, BASE_SPACING, nullptr);
}
#endif

XL_LOCAL void multiply_generator_vartime(point *r, const xl_int *k) {
  comb_multiply_vartime(r, get_base_comb(), k, BASE_BLOCKS, BASE_SPACING);
}

#else

// Any step of a comb could be exceptional. A table for each digit is four times as large, but going
// up from the lowest digit keeps the sum below the next term, so the cheap addition serves.
enum {
  // A wider window would make a long curve's table slow to build.
  BASE_WINDOW_BITS = HAS_CO_Z && ORDER_BITS <= 256 ? 6 : 5,
  BASE_WINDOWS = DIVIDE_UP(ORDER_BITS, BASE_WINDOW_BITS),
};

static entry base_windows[BASE_WINDOWS][1 << (BASE_WINDOW_BITS - 1)];

#if HAS_CO_Z && defined(HAS_WIDE_LANES)
#include "model/weierstrass/lane_windows.h"
#else
// Returns how many of the lowest digits it has added up.
XL_INLINE unsigned start_windows(point *r, [[maybe_unused]] const window_digits *digits) {
  point_set_identity(r);
  return 0;
}
#endif

static void build_base_windows(void) {
  point base;
  point_set_generator(&base);
  for (unsigned i = 0; i < BASE_WINDOWS; i++) {
    odd_entries(base_windows[i], &base, XL_COUNT(base_windows[i]));
    point_double(&base, BASE_WINDOW_BITS);
  }
}

XL_LOCAL void multiply_generator(point *r, const xl_int *k) {
  static xl_once_flag once;
  xl_once(&once, build_base_windows);
  window_digits digits;
  window_recode(&digits, k, BASE_WINDOW_BITS);
  for (unsigned i = start_windows(r, &digits); i < BASE_WINDOWS; i++) {
    add_digit(r, base_windows[i], &digits, i, BASE_WINDOW_BITS);
  }
}

// Skipping the scans would save too little to be worth its code.
XL_LOCAL void multiply_generator_vartime(point *r, const xl_int *k) { multiply_generator(r, k); }

#endif
