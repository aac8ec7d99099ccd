// Replays recorded calls of the ABI against one build of the core: see scripts/check/transcript.ts.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { MAX_SECRETS = 16 };

typedef struct {
  uint32_t operation;
  uint32_t input_bytes;
  uint32_t output_bytes; // 0 where the output depends on the kernel
  uint32_t secret_count;
  uint32_t secrets[MAX_SECRETS][2]; // offset and length in the input
} call_header;

// The build under test. `open_engine` returns a scratch area, or nullptr if there is no such
// instance.
uint8_t *open_engine(const char *curve, const char *kernel);
int32_t call_engine(uint8_t *area, const call_header *call);

// Whether the stack is cleared before each call.
extern bool is_stack_swept;

// Tells Valgrind that these bytes are public from here on.
void make_public(void *bytes, size_t length);
