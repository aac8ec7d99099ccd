// libFuzzer on the ABI. Two bytes pick a curve and one an operation, and the rest is the input.
// Every kernel of the curve must give the same answer.
#include <stdlib.h>

#include "abi/operations.h"

enum { PREFIX_BYTES = 3, FLAGS_AT = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A table is in the kernel's own limbs, and garbage in one means something else to each kernel.
static bool depends_on_kernel(uint32_t operation, const uint8_t *input, size_t length) {
  bool reads_table = (operation == XL_VERIFY || operation == XL_VERIFY_FINISH) &&
                     length > FLAGS_AT && (input[FLAGS_AT] & XL_PREPARED) != 0;
  return operation == XL_PREPARE_KEY || reads_table;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static alignas(XL_STATE_ALIGNMENT) uint8_t state[XL_STATE_BYTES];
  static uint8_t outputs[2][XL_TRANSFER_BYTES];
  if (size < PREFIX_BYTES) {
    return 0;
  }
  const uint32_t instance = (data[0] + 256U * data[1]) % xl_instance_count;
  const char *curve = (const char *)xl_instances[instance].curve.name.data;
  const uint32_t operation = data[2];
  const uint8_t *input = data + PREFIX_BYTES;
  const size_t length = size - PREFIX_BYTES;
  int32_t lengths[2] = {};
  size_t runs = 0;
  for (uint32_t i = 0; i < xl_instance_count; i++) {
    if (xl_find_instance(curve, xl_instances[i].kernel) != (int32_t)i) {
      continue;
    }
    // The caller owns the state, so it may hold anything.
    memset(state, data[size - 1], sizeof state);
    const size_t slot = runs++ > 0;
    lengths[slot] = xl_call(i, operation, state, input, length, outputs[slot], XL_TRANSFER_BYTES);
    if (slot == 1 && !depends_on_kernel(operation, input, length) &&
        (lengths[0] != lengths[1] ||
         (lengths[0] > 0 && memcmp(outputs[0], outputs[1], (size_t)lengths[0]) != 0))) {
      abort();
    }
  }
  return 0;
}
