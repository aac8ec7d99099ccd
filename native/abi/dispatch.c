// Picks a curve's kernel at run time, so that one binary serves every x86-64 processor.
#include "abi/operations.h"
#include "base/cpu.h"

typedef struct {
  const char *name;
  uint32_t needs;
} kernel;

// From the least advanced to the most.
static const kernel KERNELS[] = {
    {"portable", 0},
    {"clmul", XL_CPU_CLMUL},
    {"adx", XL_CPU_BMI | XL_CPU_ADX},
    {"avx2-adx", XL_CPU_BMI | XL_CPU_ADX | XL_CPU_AVX2},
    {"avx2", XL_CPU_BMI | XL_CPU_ADX | XL_CPU_AVX2},
    {"vpclmul", XL_CPU_CLMUL | XL_CPU_AVX2 | XL_CPU_VPCLMUL},
    {"ifma", XL_CPU_BMI | XL_CPU_ADX | XL_CPU_AVX2 | XL_CPU_IFMA},
};

static size_t kernel_rank(const char *name) {
  size_t rank = 0;
  while (rank < XL_COUNT(KERNELS) && strcmp(KERNELS[rank].name, name) != 0) {
    rank++;
  }
  return rank;
}

int32_t xl_find_instance(const char *curve, const char *ceiling) {
  size_t highest = XL_COUNT(KERNELS) - 1;
  if (ceiling[0] != '\0') {
    highest = kernel_rank(ceiling);
    if (highest == XL_COUNT(KERNELS)) {
      return XL_NO_SUCH_KERNEL;
    }
    if (!xl_cpu_supports(KERNELS[highest].needs)) {
      return XL_KERNEL_UNSUPPORTED;
    }
  }
  // A kernel that is asked for runs even where it is slow.
  const bool avoids_wide = ceiling[0] == '\0' && xl_cpu_supports(XL_CPU_HALF_WIDTH);
  for (size_t i = 0; i < xl_instance_count; i++) {
    const xl_instance *each = &xl_instances[i];
    if (strcmp((const char *)each->curve.name.data, curve) != 0 ||
        (avoids_wide && each->needs_full_width)) {
      continue;
    }
    const size_t rank = kernel_rank(each->kernel);
    if (rank <= highest && xl_cpu_supports(KERNELS[rank].needs)) {
      return (int32_t)i;
    }
  }
  return XL_NO_SUCH_CURVE;
}

const char *xl_kernel_name(uint32_t instance) {
  return instance < xl_instance_count ? xl_instances[instance].kernel : nullptr;
}
