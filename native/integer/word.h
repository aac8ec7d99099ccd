// Carries and products of 64-bit words.
#pragma once

#include "base/compiler.h"

// The builtins behind _addcarry_u64 and _subborrow_u64, whose header is slow to compile.
#ifdef __clang__
#define XL_X86_SUB_BORROW __builtin_ia32_subborrow_u64
#else
#define XL_X86_SUB_BORROW __builtin_ia32_sbb_u64
#endif

// Returns a + b + *carry and updates the carry, which is 0 or 1.
XL_INLINE uint64_t xl_add_carry(uint64_t a, uint64_t b, uint64_t *carry) {
#ifdef __x86_64__
  unsigned long long sum;
  *carry = __builtin_ia32_addcarryx_u64((unsigned char)*carry, a, b, &sum);
#else
  uint64_t partial = a + b;
  uint64_t sum = partial + *carry;
  *carry = (uint64_t)(partial < a) | (uint64_t)(sum < partial);
#endif
  return sum;
}

// Returns a - b - *borrow and updates the borrow, which is 0 or 1.
XL_INLINE uint64_t xl_sub_borrow(uint64_t a, uint64_t b, uint64_t *borrow) {
#ifdef __x86_64__
  unsigned long long difference;
  *borrow = XL_X86_SUB_BORROW((unsigned char)*borrow, a, b, &difference);
#else
  uint64_t partial = a - b;
  uint64_t difference = partial - *borrow;
  *borrow = (uint64_t)(a < b) | (uint64_t)(partial < *borrow);
#endif
  return difference;
}

// Returns the low word of a * b + addend + *carry and leaves the high word in *carry.
XL_INLINE uint64_t xl_mul_add(uint64_t a, uint64_t b, uint64_t addend, uint64_t *carry) {
#ifdef __wasm__
  // Wasm has no 128-bit product. None of these sums can pass 2^64 - 1.
  const uint64_t half = UINT32_MAX;
  uint64_t low = (a & half) * (b & half) + (addend & half) + (*carry & half);
  uint64_t left = (a >> 32) * (b & half) + (addend >> 32) + (low >> 32);
  uint64_t right = (a & half) * (b >> 32) + (*carry >> 32) + (left & half);
  *carry = (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32);
  return (right << 32) | (low & half);
#else
  __uint128_t sum = (__uint128_t)a * b + addend + *carry;
  *carry = (uint64_t)(sum >> 64);
  return (uint64_t)sum;
#endif
}
