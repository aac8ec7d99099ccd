// What an instance (one curve on one kernel) offers to the schemes: whole operations on bytes and
// integers. A member is nullptr where the curve has no use for it.
#pragma once

#include "base/bytes.h"
#include "integer/modular.h"

// The most items that one group operation takes.
#define XL_GROUP_BATCH 8
#define XL_VERIFY_BATCH 16
#define XL_MAX_FIELD_BYTES 72
#define XL_MAX_TABLE_BYTES 23552
// A SEC 1 point: the compressed form's tag, then x and y.
#define XL_MAX_POINT_BYTES (1 + 2 * XL_MAX_FIELD_BYTES)

typedef struct {
  uint8_t bytes[XL_MAX_POINT_BYTES];
} xl_encoded;

// The claim that [base_scalar]G + [key_scalar]key matches a signature's commitment. What "matches"
// means, with its signs and cofactors, is the family's rule in docs/formats.md.
typedef struct {
  xl_int base_scalar;
  xl_int key_scalar;
  xl_bytes key;
  const uint8_t *commitment;
} xl_relation;

typedef struct {
  // Scalars are below the group order.
  void (*multiply_base)(xl_encoded *points, const xl_int *scalars, size_t count);
  // Key exchange. An item that is refused has accepted[i] false, and its bytes mean nothing.
  void (*multiply)(xl_encoded *shared, xl_mask *accepted, const xl_int *scalars,
                   const xl_bytes *keys, size_t count);
  bool (*is_valid_key_vartime)(xl_bytes key);

  // `is_lenient` selects the rules of ZIP 215 on an Edwards curve.
  bool (*prepare_key_vartime)(void *table, xl_bytes key, bool is_lenient);
  // `table` is nullptr, or the key as prepare_key_vartime left it.
  bool (*verify_vartime)(const xl_relation *relation, const void *table, bool is_lenient);
  // The verdicts of verify_vartime on four relations, sooner.
  void (*verify_four_vartime)(bool holds[4], const xl_relation relations[4]);
  // Checks one sum of the relations with random weights. Clears holds[i] where an item is
  // malformed, and returns whether all the others hold.
  bool (*verify_all_vartime)(bool *holds, const xl_relation *relations, const xl_int *weights,
                             size_t count, bool is_lenient);

  // Elligator 2. `hide` writes the low root for [scalar]G plus a torsion point, if there is one.
  xl_mask (*hide)(uint8_t *root, const xl_int *scalar, uint32_t torsion, xl_mask branch);
  void (*reveal)(xl_encoded *key, const uint8_t *root);

  bool (*to_montgomery_vartime)(xl_encoded *u, xl_bytes key);

  // The size of a prepared key.
  size_t table_bytes;
  // A bound on the stack that one secret operation uses, so that it can be wiped. It leaves a fifth
  // to spare at -O2, since compilers differ.
  size_t stack_bytes;
} xl_group;
