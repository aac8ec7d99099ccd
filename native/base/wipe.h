// Erases secrets in a way that the optimiser cannot drop.
#pragma once

#include "base/compiler.h"

void xl_wipe(void *memory, size_t bytes);

#ifdef __wasm__
// Where a kernel keeps the parts of the product in progress. A fixed address saves an engine a
// register, and with it a tenth of a ladder's time. A module has one thread.
enum { XL_SCRATCH_BYTES = 768 };
extern alignas(16) uint8_t xl_scratch[XL_SCRATCH_BYTES];
#endif

// Erases the frames that the caller's finished callees left below it. This also reaches spilled
// registers and temporaries, which wiping named variables would miss, and xl_scratch in wasm.
void xl_wipe_stack(size_t bytes);
