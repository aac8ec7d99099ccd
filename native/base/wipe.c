#include "base/wipe.h"

#include <string.h>

#ifdef __wasm__
alignas(16) uint8_t xl_scratch[XL_SCRATCH_BYTES];
#endif

void xl_wipe(void *memory, size_t bytes) {
  memset(memory, 0, bytes);
  __asm__ volatile("" : : "r"(memory) : "memory");
}

__attribute__((noinline)) void xl_wipe_stack(size_t bytes) {
  xl_wipe(__builtin_alloca(bytes), bytes);
#ifdef __wasm__
  xl_wipe(xl_scratch, sizeof xl_scratch);
#endif
}
