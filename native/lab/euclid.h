// Two chains that follow Euclid's algorithm on the scalars, in variable time: that of Azarderakhsh
// and Karabina (AK), and the binary form of Montgomery's PRAC, which also subtracts.
// The target is always [d]U + [e]V, and W is U - V.
#pragma once

#include "integer/int.h"
#include "model/chain/differences.h"
#include "model/chain/ladder.h"

// With a projective difference. If that is the identity, the operands are equal.
static void x_add_vartime(ratio *r, const ratio *p, const ratio *q, const ratio *difference) {
  const ratio known = *difference;
  if (line_is_identity(&known)) {
    x_double(r, p);
    return;
  }
  x_add(r, p, q, &known.num);
  fe_mul(&r->num, &r->num, &known.den);
}

static __uint128_t wide_part(const xl_int *a) { return (__uint128_t)a->word[1] << 64 | a->word[0]; }

// [k0]P + [k1]Q for positive parts below 2^128, from the x of P, Q and P - Q.
static void euclid_chain_vartime(ratio *r, ratio start[3], const multiscalar *k, bool subtracts,
                                 xl_counts *counts) {
  __uint128_t d = wide_part(&k->part[0]);
  __uint128_t e = wide_part(&k->part[1]);
  ratio *u = &start[0];
  ratio *v = &start[1];
  ratio *w = &start[2];
  while (d != e) {
    ratio *const old_v = v;
    if (d < e) {
      const __uint128_t larger = e;
      e = d;
      d = larger;
      v = u;
      u = old_v;
      continue;
    }
    // d <= 4e, without overflow.
    if (subtracts && (d - 1) / 4 < e) {
      d -= e;
      x_add_vartime(w, u, v, w);
      v = w;
      w = old_v;
      xl_tally(counts, (xl_counts){.additions = 1});
      continue;
    }
    if (d % 2 == e % 2) {
      d = (d - e) / 2;
      x_add_vartime(v, u, v, w);
      x_double(u, u);
    } else if (d % 2 == 0) {
      d /= 2;
      x_add_vartime(w, u, w, v);
      x_double(u, u);
    } else {
      e /= 2;
      x_add_vartime(w, v, w, u);
      x_double(v, v);
    }
    xl_tally(counts, (xl_counts){.ladder_steps = 1});
  }
  x_add_vartime(r, u, v, w);
  xl_tally(counts, (xl_counts){.additions = 1});

  // What is left of the parts' common factor.
  if (d > 1) {
    const xl_int factor = {{(uint64_t)d, (uint64_t)(d >> 64)}};
    fe x;
    fe_invert(&x, &r->den);
    fe_times(&x, &x, &r->num);
    ladder(r, &x, &factor, xl_int_length_vartime(&factor), counts);
  }
}
