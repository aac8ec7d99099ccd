#include "base/cpu.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>

#include "base/once.h"

static uint32_t detected;

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

// The bits of XCR0 for the registers that AVX and AVX-512 need the operating system to save.
enum { AVX_STATE = 0x06, AVX512_STATE = 0xe6 };

static bool system_saves(uint32_t state) {
  uint32_t low;
  uint32_t high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return has_all(low, state);
}

// AMD's leaf of performance hints. Other makers do not have it.
static bool has_half_width_vectors(void) {
  const uint32_t leaf = 0x8000001a;
  const uint32_t fp128 = 1;
  uint32_t unused;
  uint32_t hints = 0;
  __get_cpuid(leaf, &hints, &unused, &unused, &unused);
  return has_all(hints, fp128);
}

static void detect(void) {
  uint32_t unused;
  uint32_t basic = 0;
  uint32_t extended = 0;
  uint32_t extended_ecx = 0;
  __get_cpuid(1, &unused, &unused, &basic, &unused);
  __get_cpuid_count(7, 0, &unused, &extended, &extended_ecx, &unused);

  if (has_all(extended, bit_BMI | bit_BMI2)) {
    detected |= XL_CPU_BMI;
  }
  if (has_all(extended, bit_ADX)) {
    detected |= XL_CPU_ADX;
  }
  if (has_all(basic, bit_OSXSAVE | bit_AVX | bit_FMA) && has_all(extended, bit_AVX2) &&
      system_saves(AVX_STATE)) {
    detected |= XL_CPU_AVX2;
  }
  if (has_all(basic, bit_OSXSAVE) &&
      has_all(extended, bit_AVX512F | bit_AVX512VL | bit_AVX512IFMA) &&
      system_saves(AVX512_STATE)) {
    detected |= XL_CPU_IFMA;
  }
  if (has_all(basic, bit_PCLMUL | bit_SSE4_1)) {
    detected |= XL_CPU_CLMUL;
  }
  if (has_all(basic, bit_SSE4_1) && has_all(extended, bit_SHA)) {
    detected |= XL_CPU_SHA;
  }
  if (has_all(extended_ecx, bit_VPCLMULQDQ)) {
    detected |= XL_CPU_VPCLMUL;
  }
  if (has_half_width_vectors()) {
    detected |= XL_CPU_HALF_WIDTH;
  }
}

bool xl_cpu_supports(uint32_t features) {
  static xl_once_flag once;
  xl_once(&once, detect);
  return has_all(detected, features);
}

__attribute__((target("avx"))) static void clear_vectors(void) { _mm256_zeroall(); }

// VZEROALL leaves the sixteen registers that AVX-512 adds.
__attribute__((target("avx512f,avx512vl"))) static void clear_upper_vectors(void) {
  __asm__ volatile(".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n\t"
                   "vpxord %xmm\\n, %xmm\\n, %xmm\\n\n\t"
                   ".endr");
}

void xl_cpu_clear_vectors(void) {
  if (xl_cpu_supports(XL_CPU_IFMA)) {
    clear_upper_vectors();
  }
  if (xl_cpu_supports(XL_CPU_AVX2)) {
    clear_vectors();
  }
}
#else
bool xl_cpu_supports(uint32_t features) { return features == 0; }

void xl_cpu_clear_vectors(void) {}
#endif
