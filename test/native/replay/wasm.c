// Replays on a finished wasm module that wasm2c has turned into module.c. In the lab's module the
// "kernel" argument is the curve's index.
#include <stdlib.h>

#include "module.h"
#include "replay.h"

static w2c_xline module;
static uint32_t instance;

uint8_t *open_engine([[maybe_unused]] const char *curve, const char *kernel) {
  if (w2c_xline_memory(&module)->data == nullptr) {
    wasm_rt_init();
    wasm2c_xline_instantiate(&module);
  }
  instance = (uint32_t)strtoul(kernel, nullptr, 10);
  return w2c_xline_memory(&module)->data + w2c_xline_area(&module);
}

int32_t call_engine([[maybe_unused]] uint8_t *area, const call_header *call) {
  return (int32_t)w2c_xline_call(&module, instance, call->operation, call->input_bytes);
}
