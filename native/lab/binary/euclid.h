// Inversion and division by Euclid's algorithm in three forms: Fong, Hankerson, Lopez and Menezes,
// section 3. Each finds dividend / divisor, for a divisor that is not zero.
//
// The cofactors g1 and g2 take `g_words` words. FE_WORDS is enough when the dividend is 1, and
// always in Algorithm 3.2. Otherwise they need twice that.
#pragma once

#include "lab/binary/words.h"

// (u, g1) or (v, g2). Both keep divisor * g = dividend * remainder, times z^k in Algorithm 3.3.
typedef struct {
  polynomial remainder;
  polynomial g;
} euclid_row;

XL_INLINE void euclid_begin(euclid_row rows[2], const fe *dividend, const fe *divisor) {
  polynomial_from_element(&rows[0].remainder, divisor);
  polynomial_from_element(&rows[0].g, dividend);
  rows[1] = (euclid_row){};
  polynomial_add_modulus(&rows[1].remainder, 1);
}

XL_INLINE void swap_rows(euclid_row **u, euclid_row **v) {
  euclid_row *former = *u;
  *u = *v;
  *v = former;
}

// For a polynomial that is not zero, and has degree at most `bound`.
XL_INLINE unsigned degree_vartime(const polynomial *a, unsigned bound) {
  unsigned top = bound / 64;
  while (a->word[top] == 0) {
    top--;
  }
  return 64 * top + 63 - (unsigned)__builtin_clzll(a->word[top]);
}

// Adds a * z^shift, for any shift.
XL_INLINE void add_far_shifted(polynomial *r, const polynomial *a, unsigned shift, unsigned words) {
  if (shift < 64) {
    words_add_shifted(r->word, a->word, shift, words);
    return;
  }
  for (unsigned i = shift / 64; i < words; i++) {
    const uint64_t padded[] = {a->word[i - shift / 64], 0};
    words_add_shifted(&r->word[i], padded, shift % 64, 2);
  }
}

// Algorithm 3.1 clears the remainders from the top.
XL_INLINE void divide_eea_vartime(fe *r, const fe *dividend, const fe *divisor, unsigned g_words) {
  euclid_row rows[2];
  euclid_row *u = &rows[0];
  euclid_row *v = &rows[1];
  euclid_begin(rows, dividend, divisor);
  unsigned u_degree = degree_vartime(&u->remainder, FIELD_BITS);
  unsigned v_degree = FIELD_BITS;
  while (u_degree > 0) {
    const unsigned higher = u_degree < v_degree ? v_degree : u_degree;
    if (u_degree < v_degree) {
      swap_rows(&u, &v);
      v_degree = u_degree;
    }
    add_far_shifted(&u->remainder, &v->remainder, higher - v_degree, FE_WORDS);
    add_far_shifted(&u->g, &v->g, higher - v_degree, g_words);
    u_degree = degree_vartime(&u->remainder, higher);
  }
  polynomial_reduce(r, &u->g);
}

// Divides by z^count modulo f. While f = 1 mod z^step, adding (g mod z^step) * f clears that many
// low bits. For FE_WORDS words or more.
XL_INLINE void divide_by_power_vartime(polynomial *g, unsigned count, unsigned words) {
  const unsigned lowest = TAIL_EXPONENTS[XL_COUNT(TAIL_EXPONENTS) - 2];
  // The multiple of f must fit the words too.
  const unsigned room = 64 * words - FIELD_BITS < 63 ? 64 * words - FIELD_BITS : 63;
  const unsigned longest = lowest < room ? lowest : room;
  while (count > 0) {
    const unsigned step = count < longest ? count : longest;
    polynomial_add_modulus(g, g->word[0] & ((UINT64_C(1) << step) - 1));
    words_shift_down(g->word, step, words);
    count -= step;
  }
}

// Algorithms 3.2 and 3.3 clear the remainders from the bottom. When u loses a factor z, the first
// divides g1 by z at once. The second multiplies g2 instead, and divides by z^k at the end.
XL_INLINE void divide_from_bottom_vartime(fe *r, const fe *dividend, const fe *divisor,
                                          bool postpones, unsigned g_words) {
  euclid_row rows[2];
  euclid_row *u = &rows[0];
  euclid_row *v = &rows[1];
  euclid_begin(rows, dividend, divisor);
  unsigned k = 0;
  unsigned top = FE_WORDS - 1;
  while (u->remainder.word[0] != 1 || degree_vartime(&u->remainder, 64 * top) > 0) {
    if (u->remainder.word[0] % 2 == 1) {
      while ((u->remainder.word[top] | v->remainder.word[top]) == 0) {
        top--;
      }
      // As the paper notes, comparing the top words serves as well as comparing degrees.
      if (u->remainder.word[top] < v->remainder.word[top]) {
        swap_rows(&u, &v);
      }
      words_add(u->remainder.word, v->remainder.word, FE_WORDS);
      words_add(u->g.word, v->g.word, g_words);
    }
    const unsigned zeros = (unsigned)__builtin_ctzll(u->remainder.word[0] | UINT64_C(1) << 63);
    if (postpones) {
      words_shift_up(v->g.word, zeros, g_words);
      k += zeros;
    } else {
      divide_by_power_vartime(&u->g, zeros, g_words);
    }
    words_shift_down(u->remainder.word, zeros, FE_WORDS);
  }
  divide_by_power_vartime(&u->g, k, g_words + 1);
  polynomial_reduce(r, &u->g);
}

XL_INLINE void divide_bea_vartime(fe *r, const fe *dividend, const fe *divisor) {
  divide_from_bottom_vartime(r, dividend, divisor, false, FE_WORDS);
}

XL_INLINE void divide_aia_vartime(fe *r, const fe *dividend, const fe *divisor, unsigned g_words) {
  divide_from_bottom_vartime(r, dividend, divisor, true, g_words);
}
