// The half-trace H(a), the sum of a^(4^i) for i up to (m - 1) / 2. It solves s^2 + s = a + Tr(a).
// Fong, Hankerson, Lopez and Menezes, section 4.2.2. H is linear, so a table holds its value on
// every nibble. The operand indexes the table, and must be public.
#pragma once

#include "base/once.h"
#include "field/binary/field.h"

static fe half_traces[2 * FE_BYTES][16];

XL_OUTLINE void look_up_half_trace_vartime(fe *r, const fe *a) {
  fe canonical;
  fe sum = FE_ZERO;
  fe_canonical(&canonical, a);
  uint8_t bytes[sizeof canonical];
  memcpy(bytes, &canonical, sizeof bytes);
  for (unsigned i = 0; i < FE_BYTES; i++) {
    fe part;
    fe_add(&part, &half_traces[2 * i][bytes[i] & 15], &half_traces[2 * i + 1][bytes[i] >> 4]);
    fe_add(&sum, &sum, &part);
  }
  *r = sum;
}

// H(z^i), when the table holds the lower powers. The first two cases are the savings of
// Algorithms 4.6 and 4.7, by H(a^2) = H(a)^2 = H(a) + a + Tr(a).
static void half_trace_of_power(fe *r, unsigned i) {
  fe power = FE_ZERO;
  power.block[i / 128][i / 64 % 2] = UINT64_C(1) << i % 64;
  if (i > 0 && i % 2 == 0) {
    fe_sqr_times(r, &half_traces[i / 8][1 << i / 2 % 4], 1);
  } else if (2 * i > FIELD_BITS && i + TAIL_EXPONENTS[0] < FIELD_BITS) {
    fe_sqr_times(r, &power, 1);
    look_up_half_trace_vartime(r, r);
    fe_add(r, r, &power);
    fe_add_bit(r, fe_trace(&power));
  } else {
    *r = power;
    for (unsigned term = 0; term < FIELD_BITS / 2; term++) {
      fe_sqr_times(r, r, 2);
      fe_add(r, r, &power);
    }
  }
}

static void build_half_traces(void) {
  for (unsigned i = 0; i < FIELD_BITS; i++) {
    fe value;
    half_trace_of_power(&value, i);
    fe *row = half_traces[i / 4];
    const unsigned bit = 1U << i % 4;
    for (unsigned lower = 0; lower < bit; lower++) {
      fe_add(&row[bit + lower], &row[lower], &value);
    }
  }
}

XL_INLINE void fe_half_trace_vartime(fe *r, const fe *a) {
  static xl_once_flag once;
  xl_once(&once, build_half_traces);
  look_up_half_trace_vartime(r, a);
}
