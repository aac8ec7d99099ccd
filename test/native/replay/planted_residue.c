// In place of base/wipe.c, to prove that the stack check can fail.
#include <string.h>

#include "base/wipe.h"

void xl_wipe(void *memory, size_t bytes) { memset(memory, 0, bytes); }

void xl_wipe_stack([[maybe_unused]] size_t bytes) {}
