// The papers' algorithms by name. Only the instances include this folder, and a curve's own wasm
// module does not link it. A method that is not constant-time is for public scalars only.
#pragma once

#include "model/counts.h"
#include "model/group.h"

// XL_LAB takes six fields: a function, a method's index or another small argument, two
// little-endian integers, and two byte strings. The generator copies these enums to TypeScript.
enum xl_lab_function {
  XL_LAB_DESCRIBE = 0,          // method -> kind, constant time, name
  XL_LAB_RUN = 1,               // method, k1, k2, point or nothing for G -> counts, point
  XL_LAB_CHECK_ORDER = 2,       // point
  XL_LAB_LEGENDRE = 3,          // k, x, y -> x, y
  XL_LAB_ELLIGATOR_INVERSE = 4, // branch, point -> root
  XL_LAB_FIELD = 5,             // operation, a, b -> element
};

enum xl_lab_kind {
  XL_LAB_MULTIPLY = 0,      // [k1]P
  XL_LAB_MULTIPLY_BASE = 1, // [k1]G
  XL_LAB_MULTIPLY_ADD = 2,  // [k1]G + [k2]P
};

// The operations of XL_LAB_FIELD, on a binary curve.
enum xl_lab_field_operation {
  XL_LAB_FIELD_MUL = 0,
  XL_LAB_FIELD_MUL_COMB = 1,
  XL_LAB_FIELD_SQUARE = 2,
  XL_LAB_FIELD_SQRT = 3,
  XL_LAB_FIELD_TRACE = 4,
  XL_LAB_FIELD_HALF_TRACE = 5,
  XL_LAB_FIELD_INVERT_EEA = 6,
  XL_LAB_FIELD_INVERT_BEA = 7,
  XL_LAB_FIELD_INVERT_AIA = 8,
  XL_LAB_FIELD_INVERT_ITOH_TSUJII = 9,
  XL_LAB_FIELD_DIVIDE_EEA = 10,
  XL_LAB_FIELD_DIVIDE_BEA = 11,
  XL_LAB_FIELD_DIVIDE_AIA = 12,
  XL_LAB_FIELD_DIVIDE_ITOH_TSUJII = 13,
  XL_LAB_POINT_DOUBLE = 14,
  XL_LAB_POINT_HALVE = 15,
};

// Added to a field operation, XL_LAB_CHAINED asks for XL_LAB_CHAIN_STEPS of them.
enum xl_lab_chain {
  XL_LAB_CHAINED = 128,
  XL_LAB_CHAIN_STEPS = 1000,
};

enum xl_lab_layout {
  XL_LAB_NAME_BYTES = 24,
  XL_LAB_COUNT_BYTES = 16,
};

typedef struct {
  // The scalars are below the group order.
  xl_int k1;
  xl_int k2;
  // In the curve's public-key form, or empty for the generator.
  xl_bytes point;
} xl_lab_input;

typedef struct {
  char name[XL_LAB_NAME_BYTES];
  uint8_t kind;
  bool is_constant_time;
  // Returns false if the point is malformed, or the result has no encoding.
  xl_mask (*run)(xl_encoded *result, xl_counts *counts, const xl_lab_input *input);
} xl_lab_method;

// A curve's entry. A function is nullptr where the curve has none.
typedef struct {
  const xl_lab_method *methods;
  size_t method_count;
  bool (*has_order_n_vartime)(xl_bytes point);
  // Coordinates in wire form.
  xl_mask (*legendre_multiply)(xl_encoded *xy, const xl_int *k, const uint8_t *x, const uint8_t *y);
  xl_mask (*elligator_inverse)(xl_encoded *root, xl_bytes point, xl_mask branch);
  bool (*field_operation)(xl_int *r, uint8_t operation, const xl_int *a, const xl_int *b);
} xl_lab;
