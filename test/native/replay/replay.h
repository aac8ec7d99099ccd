// Replays recorded calls of the ABI against one build of the core: see scripts/check/transcript.ts.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The build under test. `open_engine` returns a scratch area, or nullptr if there is no such
// instance.
uint8_t *open_engine(const char *curve, const char *kernel);
int32_t call_engine(uint8_t *area, uint32_t operation, uint32_t input_bytes);

// Whether the stack is cleared before each call.
extern bool is_stack_swept;

// Tells Valgrind that these bytes are public from here on.
void make_public(void *bytes, size_t length);
