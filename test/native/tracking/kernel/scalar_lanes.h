// Stands in for native/kernel/scalar_lanes.h, on top of the portable kernel. Each element carries
// its worst-case bounds, and a formula that breaks native/kernel/contract.h aborts.
#pragma once

#include <stdio.h>
#include <stdlib.h>

// Three more limbs, so that whatever copies an element copies its bounds. The first two are stored
// less one, which gives a constant magnitude 1 and one carried term.
enum { MAGNITUDE = FP_LIMBS, CARRIED, LOOSE, TRACKED_LIMBS };

#ifndef MAX_OPERAND
#define MAX_OPERAND 4
#endif
enum { MAX_CARRY = 16, MAX_TERMS = 4 };

typedef union {
  fp_limb limb[TRACKED_LIMBS];
  fp value;
} tracked;

static void require(bool condition, const char *rule) {
  if (!condition) {
    (void)fprintf(stderr, "the kernel contract is broken: %s\n", rule);
    abort();
  }
}

static int64_t bound(const tracked *a, int which) {
  static const tracked LITERAL_ZERO;
  return memcmp(a, &LITERAL_ZERO, sizeof *a) == 0 ? 0 : a->limb[which] + (which != LOOSE);
}

static void set_bounds(tracked *r, int64_t magnitude, int64_t carried, int64_t loose) {
  r->limb[MAGNITUDE] = magnitude - 1;
  r->limb[CARRIED] = carried - 1;
  r->limb[LOOSE] = loose;
}

static const fp *within(const tracked *a, int64_t limit) {
  require(bound(a, MAGNITUDE) <= limit, "magnitude");
  return &a->value;
}

static void tracked_linear(void (*operation)(fp *, const fp *, const fp *), tracked *r,
                           const tracked *a, const tracked *b) {
  const tracked x = *a;
  const tracked y = *b;
  operation(&r->value, &x.value, &y.value);
  set_bounds(r, bound(&x, MAGNITUDE) + bound(&y, MAGNITUDE),
             bound(&x, CARRIED) + bound(&y, CARRIED), bound(&x, LOOSE) + bound(&y, LOOSE));
}

// A macro's own name is not expanded again, so each of these calls the real function.
#define fp_add(r, a, b) tracked_linear(fp_add, r, a, b)
#define fp_sub(r, a, b) tracked_linear(fp_sub, r, a, b)
#define fp_from_int(r, a) (fp_from_int(&(r)->value, a), set_bounds(r, 1, 1, 0))
#define fp_to_int(r, a) fp_to_int(r, within(a, MAX_CARRY))
#define fp_is_zero(a) fp_is_zero(within(a, MAX_CARRY))
#define fp_halve(r, a)                                                                             \
  (fp_halve(&(r)->value, within(a, 2)), set_bounds(r, bound(a, MAGNITUDE) + 1, 1, 0))
#define fp_carry(r, a) (fp_carry(&(r)->value, within(a, MAX_CARRY)), set_bounds(r, 1, 1, 0))
#define fp_scale(r, a, c) (fp_scale(&(r)->value, within(a, MAX_OPERAND), c), set_bounds(r, 1, 1, 0))
#define fp_sqr(r, a) (fp_sqr(&(r)->value, within(a, MAX_OPERAND)), set_bounds(r, 1, 1, 0))
#define fp_mul(r, a, b)                                                                            \
  (fp_mul(&(r)->value, within(a, MAX_OPERAND), within(b, MAX_OPERAND)), set_bounds(r, 1, 1, 0))
#define fp tracked
#undef FP_LIMBS
#define FP_LIMBS TRACKED_LIMBS

#include_next "kernel/scalar_lanes.h"

XL_LOCAL void mark_carried(fp4 *r, const fp4 *a) {
  for (int i = 0; i < 4; i++) {
    require(bound(&a->lane[i], CARRIED) + bound(&a->lane[i], LOOSE) <= MAX_TERMS,
            "terms in a carry");
    r->lane[i] = a->lane[i];
    set_bounds(&r->lane[i], bound(&a->lane[i], MAGNITUDE), 1, 0);
  }
}

XL_LOCAL const fp4 *lane_operand(const fp4 *a) {
  for (int i = 0; i < 4; i++) {
    within(&a->lane[i], MAX_OPERAND);
  }
  return a;
}

XL_LOCAL void tracked_lanes_mul(fp4 *r, const fp4 *a, const fp4 *b, lanes hints) {
  int64_t terms[4];
  for (int i = 0; i < 4; i++) {
    const tracked *x = &a->lane[i];
    const tracked *y = &b->lane[i];
    terms[i] = bound(x, CARRIED) * bound(y, CARRIED);
    require(bound(x, LOOSE) + bound(y, LOOSE) == 0 && terms[i] <= MAX_TERMS, "terms in a product");
    if (hints.lane[i] != LANE_UNUSED) {
      within(x, MAX_OPERAND);
    }
  }
  fp4_mul(r, a, b, hints);
  for (int i = 0; i < 4; i++) {
    set_bounds(&r->lane[i], bound(&r->lane[i], MAGNITUDE), 0, terms[i]);
  }
}

#define fp4_carry mark_carried
#define fp4_scale(r, a, ...) (mark_carried(r, lane_operand(a)), fp4_scale(r, r, __VA_ARGS__))
#define fp4_unpack(elements, a) fp4_unpack(elements, lane_operand(a))
#define fp4_mul tracked_lanes_mul
#define fp4_sqr(r, a, ...) tracked_lanes_mul(r, a, a, __VA_ARGS__)

#ifdef TRACKS_VECTORS
#include "../vector_lanes.h"
#endif
