// Points that share a Z are cheap to add: Meloni, "New point addition formulae for ECC
// applications" (2007). They are kept as entries beside that Z.
#pragma once

#include "model/weierstrass/jacobian.h"

// What p + q and p - q have in common. Their Z is the old one times `gap`, and so is that of `p`.
typedef struct {
  fe gap;
  entry p;
  fe q_x;
} co_z_chord;

// 3M + 1S. Each x has magnitude 1 or 2, and differs from the other.
XL_OUTLINE void co_z_begin(co_z_chord *c, const entry *p, const entry *q) {
  fe t;
  fe_sub(&c->gap, &p->x, &q->x);
  fe_sqr(&t, &c->gap);
  fe_mul_pair(&c->p.x, &p->x, &t, &c->q_x, &q->x, &t);
  fe_sub(&t, &c->p.x, &c->q_x);
  fe_times(&c->p.y, &p->y, &t);
}

// 1M + 1S. `slope` is p.y - q.y for the sum, or p.y + q.y for the difference. The result has
// magnitudes 1 and 2.
XL_OUTLINE void co_z_finish(entry *r, const co_z_chord *c, const fe *slope) {
  fe_sqr(&r->x, slope);
  fe_sub(&r->x, &r->x, &c->p.x);
  fe_sub(&r->x, &r->x, &c->q_x);
  fe_sub(&r->y, &c->p.x, &r->x);
  fe_times(&r->y, &r->y, slope);
  fe_sub(&r->y, &r->y, &c->p.y);
  fe_carry(&r->x, &r->x);
}

enum { MAX_ODD_ENTRIES = 32 };

// r[j] = r[j - 1] + step, where `step` and r[0] share a Z. Each Z is the one before times gaps[j].
XL_OUTLINE void co_z_progression(entry *r, fe *gaps, entry *step, uint32_t count) {
  for (uint32_t j = 1; j < count; j++) {
    co_z_chord c;
    fe slope;
    fe_sub(&slope, &step->y, &r[j - 1].y);
    co_z_begin(&c, step, &r[j - 1]);
    co_z_finish(&r[j], &c, &slope);
    *step = c.p;
    gaps[j] = c.gap;
  }
}

// Gives all of a progression one Z: its last times `factor`, which is multiplied by every gap.
XL_OUTLINE void align_progression(entry *r, const fe *gaps, fe *factor, uint32_t count) {
  for (uint32_t j = count - 1; j > 0; j--) {
    rescale(&r[j], 1, factor);
    fe_times(factor, factor, &gaps[j]);
  }
  rescale(r, 1, factor);
}

// r[j] = [2j + 1]p
XL_OUTLINE void odd_entries(entry *r, const point *p, uint32_t count) {
  point twice = *p;
  point_double(&twice, 1);
  // Doubling multiplied Z by Y.
  r[0] = (entry){p->x, p->y};
  rescale(r, 1, &p->y);
  entry step = {.y = twice.y};
  fe_carry(&step.x, &twice.x);

  fe gaps[MAX_ODD_ENTRIES];
  co_z_progression(r, gaps, &step, count);
  for (uint32_t j = 1; j < count; j++) {
    fe_times(&twice.z, &twice.z, &gaps[j]);
  }
  fe_invert(&twice.z, &twice.z);
  align_progression(r, gaps, &twice.z, count);
}
