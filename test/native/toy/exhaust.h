// Runs a toy instance on every point and scalar. MULTIPLES holds the encoding of each [k]G, from
// the BigInt reference. Prints how many cases passed.
#pragma once

#define N ((unsigned)ORDER.value.word[0])
#define ENCODED_BYTES sizeof MULTIPLES[0]

static unsigned long passed;

static void require(bool condition, const char *what, unsigned first, unsigned second) {
  if (!condition) {
    (void)fprintf(stderr, "%s is wrong for %u and %u\n", what, first, second);
    abort();
  }
  passed++;
}

static xl_bytes multiple(unsigned k) { return (xl_bytes){MULTIPLES[k % N], ENCODED_BYTES}; }

// Only an Edwards curve can encode the identity.
static bool is_multiple(const xl_encoded *result, xl_mask is_encoded, unsigned k) {
  if (k % N == 0 && !IS_EDWARDS) {
    return is_encoded == XL_FALSE;
  }
  return is_encoded && memcmp(result->bytes, MULTIPLES[k % N], ENCODED_BYTES) == 0;
}

static void check_method(const xl_lab_method *method, unsigned k, unsigned j) {
  xl_encoded result;
  const xl_lab_input input = {{{k}}, {{k + j < N ? k + j : 1}}, multiple(j)};
  const unsigned k2 = (unsigned)input.k2.word[0];
  const unsigned expected[] = {
      [XL_LAB_MULTIPLY] = k * j, [XL_LAB_MULTIPLY_BASE] = k, [XL_LAB_MULTIPLY_ADD] = k + k2 * j};
  const xl_mask is_encoded = method->run(&result, nullptr, &input);
  require(is_multiple(&result, is_encoded, expected[method->kind]), method->name, k, j);
}

#if !IS_LINE
// The addition on every pair, the identity included.
static void check_addition(unsigned i, unsigned j) {
  point sum;
  point other;
  addend second;
  multiply_generator(&sum, &(xl_int){{i}});
  multiply_generator(&other, &(xl_int){{j}});
  addend_from_point(&second, &other);
  point_add_vartime(&sum, &second, false);

  xl_encoded result;
  require(is_multiple(&result, encode_result(&result, &sum), i + j), "addition", i, j);
}
#endif

#if IS_EDWARDS || IS_LINE
// Tries every string as the commitment of [s]G + [c]Q, and counts those that verify.
static unsigned count_commitments(xl_bytes key, unsigned s, unsigned c) {
  unsigned count = 0;
  for (unsigned value = 0; value < 2U << FP_BITS; value++) {
    const uint8_t commitment[2] = {(uint8_t)value,
                                   (uint8_t)((value >> 8 & 1) | (value >> FP_BITS) << 7)};
    const xl_relation relation = {{{s}}, {{c}}, key, commitment};
    count += INSTANCE_GROUP.verify_vartime(&relation, nullptr, false);
  }
  return count;
}
#endif

#if IS_LINE
// No commitment verifies under a key that does not lift: one on the twist, or of small order.
static void check_foreign_key(unsigned x) {
  const xl_bytes key = {(const uint8_t[]){(uint8_t)x, (uint8_t)(x >> 8)}, FE_BYTES};
  ratio lifted[2];
  const bool lifts = lift_key_vartime(&lifted[0], &lifted[1], key);
  require(count_commitments(key, 3, 0) == (lifts ? COFACTOR : 0), "a challenge of 0", x, 0);
  require((count_commitments(key, 3, 2) > 0) == lifts, "a foreign key", x, 0);
}
#elif !IS_EDWARDS
// A bare x gives the right secret if a point lies above it, and is refused otherwise.
static void check_foreign_key(unsigned x) {
  const uint8_t bare[] = {(uint8_t)(x >> 8), (uint8_t)x};
  unsigned j = N - 1;
  while (j > 0 && memcmp(MULTIPLES[j] + 1, bare, FE_BYTES) != 0) {
    j--;
  }
  xl_encoded shared;
  xl_mask is_accepted;
  INSTANCE_GROUP.multiply(&shared, &is_accepted, &(xl_int){{5}}, &(xl_bytes){bare, FE_BYTES}, 1);
  require((is_accepted != 0) == (j > 0), "the verdict on a bare x", x, j);
  require(j == 0 || memcmp(shared.bytes, MULTIPLES[5 * j % N] + 1, FE_BYTES) == 0, "ECDH", x, j);
}

// The ladder of the AVX2 kernel, beside the window that this instance runs.
#include "../lane_moves.h"
#define multiply_x multiply_x_by_ladder
#include "model/weierstrass/ladder.h"

// [k][j]G as a whole point, and then as an x in each lane and in a ladder after them.
static void check_ladder(unsigned k, unsigned j) {
  enum { COUNT = 5 };
  point keys[COUNT];
  unsigned_point bases[COUNT];
  xl_int scalars[COUNT];
  for (unsigned i = 0; i < COUNT; i++) {
    decode_key_vartime(&keys[i], multiple(i % 2 == 0 ? j : k));
    bases[i].x = keys[i].x;
    fe_sqr(&bases[i].y_squared, &keys[i].y);
    scalars[i] = (xl_int){{i % 2 == 0 ? k : j}};
  }
  point product;
  xl_encoded result;
  ladder(&product, &bases[0], &scalars[0]);
  fe_mul(&product.z, &product.z, &keys[0].y);
  require(is_multiple(&result, encode_result(&result, &product), k * j), "the ladder", k, j);

  ratio x[COUNT];
  multiply_x(x, bases, scalars, COUNT);
  decode_key_vartime(&product, multiple(k * j));
  for (unsigned i = 0; i < COUNT; i++) {
    require(!fe_is_zero(&x[i].den) && ratio_equals(&x[i], &(ratio){product.x, FE_ONE}),
            "a lane's ladder", k, j);
  }
}
#endif

int main(void) {
#if !IS_EDWARDS
  for (unsigned x = 0; x < 1U << FP_BITS; x++) {
    check_foreign_key(x);
  }
#endif
  for (unsigned k = 0; k < N; k++) {
    for (unsigned j = 0; j < N; j++) {
#if !IS_LINE
      check_addition(k, j);
#endif
#if !IS_LINE && !IS_EDWARDS
      if (k > 0 && j > 0) {
        check_ladder(k, j);
      }
#endif
      for (size_t m = 0; k > 0 && j > 0 && m < INSTANCE_LAB.method_count; m++) {
        check_method(&INSTANCE_LAB.methods[m], k, j);
      }
    }
    xl_encoded result;
    INSTANCE_GROUP.multiply_base(&result, &(xl_int){{k}}, 1);
    require(k == 0 || is_multiple(&result, XL_TRUE, k), "the public key", k, 0);
#if IS_EDWARDS
    // Exactly the four points of one coset pass. Two of the identity's are at infinity.
    require(k == 0 || count_commitments(multiple(k), 3, 1) == (k == 3 ? 2 : 4), "verification", k,
            0);
#elif IS_LINE
    // Each of [3]G + Q and [3]G - Q that is not the identity has a coset of x values.
    const unsigned cosets = k == 3 || k == N - 3 ? 1 : 2;
    require(k == 0 || count_commitments(multiple(k), 3, 1) == cosets * COFACTOR, "verification", k,
            0);
#endif
  }
  (void)printf("%lu", passed);
  return 0;
}
