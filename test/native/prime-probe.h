// Runs a prime-field kernel on raw limbs, for prime-kernels.test.js. Included after the kernel.
#pragma once

#include "field/power.h"

enum { RECORDS = 200, ELEMENT_RESULTS = 16, LARGEST_FACTOR = (1 << 21) - 1, LARGEST_SMALL = 511 };

typedef struct {
  fp a, b;   // magnitude 4
  fp wide;   // magnitude 16
  fp narrow; // magnitude 2
  fp single; // magnitude 1
  fp results[ELEMENT_RESULTS];
  xl_int canonical;
  uint64_t is_zero;
} element_record;

typedef struct {
  fp4 a, b;   // sums of two carried terms
  fp4 narrow; // the same, at magnitude 2
  fp ratio, x;
  fp4 loose_product;
  fp4 results[LANE_RESULTS];
} lane_record;

// ab, bb, aa, bb, and then a^4 b and b^4 a. A kernel may have its own copy of the product for each.
static void probe_pairs(fp r[6], const fp *a, const fp *b) {
#ifdef HAS_PAIRED_PRODUCTS
  fp_mul_pair(&r[0], a, b, &r[1], b, b);
  fp_sqr_pair(&r[2], a, &r[3], b);
#else
  fp_mul(&r[0], a, b);
  fp_mul(&r[1], b, b);
  fp_sqr(&r[2], a);
  fp_sqr(&r[3], b);
#endif
  r[4] = *a;
  r[5] = *b;
  take_power_step(&r[4], (const fp[]){*b, *a}, 2, 2);
}

static void probe_element(element_record *r) {
  fp_mul(&r->results[0], &r->a, &r->b);
  fp_sqr(&r->results[1], &r->a);
  fp_scale(&r->results[2], &r->a, LARGEST_FACTOR);
  fp_scale(&r->results[3], &r->a, -LARGEST_FACTOR);
  fp_carry(&r->results[4], &r->wide);
  fp_halve(&r->results[5], &r->narrow);
  fp_add(&r->results[6], &r->a, &r->b);
  fp_sub(&r->results[7], &r->a, &r->b);
  fp_halve(&r->results[8], &r->single);
  fp_sqr_in_chain(&r->results[9], &r->a);
  probe_pairs(&r->results[10], &r->a, &r->b);
  fp_to_int(&r->canonical, &r->wide);
  r->is_zero = fp_is_zero(&r->wide) & 1;
}

#if HAS_VECTOR_LANES
static void probe_lanes(lane_record *r) {
  fp4 square;
  fp4_mul(&r->loose_product, &r->a, &r->b, EVERY_LANE(LANE_PRODUCT));
  fp4_sqr(&square, &r->a, EVERY_LANE(LANE_SQUARE));
  fp4_carry(&r->results[0], &r->loose_product);
  fp4_carry(&r->results[1], &square);
  fp elements[4];
  fp4_unpack(elements, &r->a);
  fp4_pack(&r->results[2], elements);
#if SERVES_LINES
  fp4 product;
  fp4_multiplier x;
  fp4_scale(&r->results[3], &square, LANES(LARGEST_SMALL, -LARGEST_FACTOR, 1, LARGEST_FACTOR));
  fp4_scale(&r->results[4], &r->a, LANES(LARGEST_FACTOR, -LARGEST_FACTOR, LARGEST_SMALL, 3));
  fp4_prepare_multiplier(&x, &r->ratio, &r->x);
  fp4_scale_and_mul(&product, &square, LARGEST_SMALL, 7, &x);
  fp4_carry(&r->results[5], &product);
  fp4_shuffle(&product, &r->narrow, &r->narrow, LANES(0, 1, 3, 2));
  fp4_step_mul(&product, &r->narrow, &product,
               LANES(LANE_SQUARE, LANE_SQUARE, LANE_PRODUCT, LANE_PRODUCT));
  fp4_carry(&r->results[6], &product);
#endif
#ifdef HAS_SCALED_HADAMARD
  fp4_scaled_hadamard(&r->results[7], &r->a, LARGEST_SMALL, LARGEST_SMALL - 2);
#endif
}
#endif

// Records of 64-bit words. Lane records are copied, since they may need more alignment.
static uint64_t words[RECORDS * (sizeof(element_record) + sizeof(lane_record)) / 8];

static void probe_all(void) {
  uint8_t *next = (uint8_t *)words;
  for (size_t i = 0; i < RECORDS; i++) {
    probe_element((element_record *)next);
    next += sizeof(element_record);
#if HAS_VECTOR_LANES
    lane_record record;
    memcpy(&record, next, offsetof(lane_record, x) + sizeof(fp));
    probe_lanes(&record);
    next += offsetof(lane_record, x) + sizeof(fp);
    memcpy(next, &record.loose_product, sizeof(fp4));
    next += sizeof(fp4);
    memcpy(next, record.results, sizeof record.results);
    next += sizeof record.results;
#endif
  }
}

#ifdef __wasm__
__attribute__((export_name("words"))) uint64_t *probe_words(void) { return words; }
__attribute__((export_name("run"))) void probe_run(void) { probe_all(); }
#else
int main(void) {
  size_t length = fread(words, 1, sizeof words, stdin);
  probe_all();
  return fwrite(words, 1, length, stdout) != length;
}
#endif
