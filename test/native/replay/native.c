// Replays on native objects. It names the instance itself, since Valgrind's CPUID hides ADX.
#include "abi/operations.h"
#include "base/declassify.h"
#include "replay.h"

static _Thread_local alignas(
    XL_STATE_ALIGNMENT) uint8_t scratch[XL_STATE_BYTES + XL_TRANSFER_BYTES];
static _Thread_local uint32_t instance;

// In place of base/declassify.c.
bool xl_declassify(xl_mask condition) {
  make_public(&condition, sizeof condition);
  return condition != 0;
}

uint8_t *open_engine(const char *curve, const char *kernel) {
  for (instance = 0; instance < xl_instance_count; instance++) {
    const xl_instance *each = &xl_instances[instance];
    if (strcmp((const char *)each->curve.name.data, curve) == 0 &&
        strcmp(each->kernel, kernel) == 0) {
      return scratch;
    }
  }
  return nullptr;
}

int32_t call_engine(uint8_t *area, const call_header *call) {
  return xl_call_in_area(instance, call->operation, area, call->input_bytes);
}
