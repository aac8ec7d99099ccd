// Erases secrets in a way that the optimiser cannot drop.
#pragma once

#include "base/compiler.h"

void xl_wipe(void *memory, size_t bytes);

// Erases the frames that the caller's finished callees left below it. This also reaches spilled
// registers and temporaries, which wiping named variables would miss.
void xl_wipe_stack(size_t bytes);
