// Conversions for a prime just below 2^FP_BITS, where an element is any value that fits its words.
#pragma once

#include "kernel/adx/words.h"

XL_INLINE void fp_from_int(fp *r, const xl_int *a) { words_from_int(r, a); }

XL_LOCAL void fp_to_int(xl_int *r, const fp *a) { words_to_int(r, a); }
