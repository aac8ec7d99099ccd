// Instruction sets that this processor and its operating system support, and its vectors' width.
#pragma once

#include "base/compiler.h"

enum {
  XL_CPU_BMI = 1,          // BMI1 and BMI2
  XL_CPU_ADX = 2,          // ADCX and ADOX
  XL_CPU_AVX2 = 4,         // AVX2 and FMA
  XL_CPU_CLMUL = 8,        // PCLMULQDQ and SSE4.1
  XL_CPU_SHA = 16,         // SHA-NI and SSE4.1
  XL_CPU_VPCLMUL = 32,     // VPCLMULQDQ, on YMM registers if XL_CPU_AVX2 is there too
  XL_CPU_IFMA = 64,        // AVX-512 F, VL and IFMA
  XL_CPU_HALF_WIDTH = 128, // a 256-bit instruction runs as two halves, as on Zen 1
};

bool xl_cpu_supports(uint32_t features);

// Clears the vector registers, which may hold secrets, where the processor has AVX2.
void xl_cpu_clear_vectors(void);
