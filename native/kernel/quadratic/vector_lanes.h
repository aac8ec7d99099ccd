// Four elements of GF(p^2) as a vector of real parts and a vector of imaginary parts.
// A product's part is up to six times as many loose terms as kernel/contract.h counts for it. The
// generator proves that the prime's limbs have that room.
#pragma once

#include "kernel/quadratic/parts.h"

typedef struct {
  fp4 re;
  fp4 im;
} fp2x4;

XL_LOCAL void fp2x4_pack(fp2x4 *r, const fp2 a[4]) {
  fp4_pack(&r->re, (const fp[4]){a[0].re, a[1].re, a[2].re, a[3].re});
  fp4_pack(&r->im, (const fp[4]){a[0].im, a[1].im, a[2].im, a[3].im});
}

XL_LOCAL void fp2x4_unpack(fp2 elements[4], const fp2x4 *a) {
  fp re[4];
  fp im[4];
  fp4_unpack(re, &a->re);
  fp4_unpack(im, &a->im);
  for (int i = 0; i < 4; i++) {
    elements[i] = (fp2){re[i], im[i]};
  }
}

XL_INLINE void fp2x4_shuffle(fp2x4 *r, const fp2x4 *a, const fp2x4 *b, lanes from) {
  fp4_shuffle(&r->re, &a->re, &b->re, from);
  fp4_shuffle(&r->im, &a->im, &b->im, from);
}

XL_INLINE void fp2x4_combine(fp2x4 *r, const fp2x4 *a, lanes s, const fp2x4 *b, lanes t) {
  fp4_combine(&r->re, &a->re, s, &b->re, t);
  fp4_combine(&r->im, &a->im, s, &b->im, t);
}

XL_INLINE void fp2x4_carry(fp2x4 *r, const fp2x4 *a) {
  fp4_carry(&r->re, &a->re);
  fp4_carry(&r->im, &a->im);
}

XL_INLINE void fp2x4_carry_fully(fp2x4 *r, const fp2x4 *a) {
  fp4_carry_fully(&r->re, &a->re);
  fp4_carry_fully(&r->im, &a->im);
}

typedef struct {
  fp4_table re;
  fp4_table im;
} fp2x4_table;

XL_LOCAL void fp2x4_pack_table(fp2x4_table *r, const fp2 elements[16]) {
  fp re[16];
  fp im[16];
  for (int i = 0; i < 16; i++) {
    re[i] = elements[i].re;
    im[i] = elements[i].im;
  }
  fp4_pack_table(&r->re, re);
  fp4_pack_table(&r->im, im);
}

XL_INLINE void fp2x4_gather(fp2x4 *r, const fp2x4_table *table, const uint32_t indices[4]) {
  fp4_gather(&r->re, &table->re, indices);
  fp4_gather(&r->im, &table->im, indices);
}

XL_INLINE void fp2x4_look_up(fp2x4 *r, const fp2x4 *table, size_t rows, const uint32_t indices[4]) {
  look_up_lanes(r, table, sizeof *r, rows, indices);
}

XL_INLINE void fp2x4_swap_lanes_if(fp2x4 *a, fp2x4 *b, const xl_mask conditions[4]) {
  fp4_swap_lanes_if(&a->re, &b->re, conditions);
  fp4_swap_lanes_if(&a->im, &b->im, conditions);
}

XL_INLINE void add_multiple(fp4 *r, const fp4 *a, int32_t factor, const fp4 *b) {
  fp4_combine(r, a, EVERY_LANE(1), b, EVERY_LANE(factor));
}

// Karatsuba: the imaginary part is 4 + 1 + 1 terms.
XL_INLINE void fp2x4_mul(fp2x4 *r, const fp2x4 *a, const fp2x4 *b, [[maybe_unused]] lanes hints) {
  fp4 reals;
  fp4 imaginaries;
  fp4 a_sum;
  fp4 b_sum;
  add_multiple(&a_sum, &a->re, 1, &a->im);
  add_multiple(&b_sum, &b->re, 1, &b->im);
  fp4_mul(&reals, &a->re, &b->re, EVERY_LANE(LANE_PRODUCT));
  fp4_mul(&imaginaries, &a->im, &b->im, EVERY_LANE(LANE_PRODUCT));
  fp4_mul(&r->im, &a_sum, &b_sum, EVERY_LANE(LANE_PRODUCT));
  add_multiple(&r->re, &reals, -1, &imaginaries);
  add_multiple(&reals, &reals, 1, &imaginaries);
  add_multiple(&r->im, &r->im, -1, &reals);
}

XL_INLINE void fp2x4_sqr(fp2x4 *r, const fp2x4 *a, [[maybe_unused]] lanes hints) {
  fp4 sum;
  fp4 difference;
  fp4 twice;
  add_multiple(&sum, &a->re, 1, &a->im);
  add_multiple(&difference, &a->re, -1, &a->im);
  add_multiple(&twice, &a->re, 1, &a->re);
  fp4_mul(&r->im, &twice, &a->im, EVERY_LANE(LANE_PRODUCT));
  fp4_mul(&r->re, &sum, &difference, EVERY_LANE(LANE_PRODUCT));
}
