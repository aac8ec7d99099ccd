// The exports of a wasm module: its scratch area and one call into it. There are no imports.
#include "abi/xline.h"

static alignas(XL_STATE_ALIGNMENT) uint8_t area[XL_STATE_BYTES + XL_TRANSFER_BYTES];

uint8_t *xl_wasm_area(void);
int32_t xl_wasm_call(uint32_t instance, uint32_t operation, uint32_t input_bytes);

__attribute__((export_name("area"))) uint8_t *xl_wasm_area(void) { return area; }

__attribute__((export_name("call"))) int32_t xl_wasm_call(uint32_t instance, uint32_t operation,
                                                          uint32_t input_bytes) {
  return xl_call_in_area(instance, operation, area, input_bytes);
}
