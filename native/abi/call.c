#include "abi/operations.h"
#include "base/cpu.h"
#include "base/wipe.h"

#define BIT(operation) (UINT32_C(1) << (operation))

static const uint32_t PUBLIC_OPERATIONS = BIT(XL_CHECK_KEY) | BIT(XL_PREPARE_KEY) | BIT(XL_VERIFY) |
                                          BIT(XL_VERIFY_EACH) | BIT(XL_VERIFY_BEGIN) |
                                          BIT(XL_VERIFY_FINISH) | BIT(XL_MONTGOMERY_PUBLIC_KEY);

// Enough for any curve's constant-time method.
enum { LAB_STACK_BYTES = 32768 };

static size_t stack_bytes_of(const xl_curve *curve) {
  const size_t lone = curve->lone_group->stack_bytes;
  return lone > curve->group->stack_bytes ? lone : curve->group->stack_bytes;
}

int32_t xl_call(uint32_t instance, uint32_t operation, uint8_t *state, const uint8_t *input,
                size_t input_bytes, uint8_t *output, size_t output_capacity) {
  if (instance >= xl_instance_count) {
    return XL_NO_SUCH_CURVE;
  }
  const xl_instance *chosen = &xl_instances[instance];
  if (operation >= XL_OPERATION_COUNT || chosen->handlers[operation] == nullptr) {
    return XL_NO_SUCH_OPERATION;
  }
  if ((uintptr_t)state % XL_STATE_ALIGNMENT != 0 || output_capacity > INT32_MAX) {
    return XL_MALFORMED_CALL;
  }
  xl_request request = {
      .curve = &chosen->curve,
      .lab = chosen->lab,
      .state = state,
      .input = {input, input_bytes},
      .output = output,
      .output_room = output_capacity,
  };
  chosen->handlers[operation](&request);
  if ((PUBLIC_OPERATIONS & BIT(operation)) == 0) {
    xl_wipe_stack(operation == XL_LAB ? LAB_STACK_BYTES : stack_bytes_of(&chosen->curve));
    xl_cpu_clear_vectors();
  }
  size_t written = output_capacity - request.output_room;
  if (request.is_malformed || request.input.length > 0) {
    xl_wipe(output, written);
    return XL_MALFORMED_CALL;
  }
  return (int32_t)written;
}

void xl_erase(void *memory, size_t bytes) { xl_wipe(memory, bytes); }

int32_t xl_call_in_area(uint32_t instance, uint32_t operation, uint8_t *area, size_t input_bytes) {
  if (input_bytes > XL_TRANSFER_BYTES) {
    return XL_MALFORMED_CALL;
  }
  uint8_t *input = area + XL_STATE_BYTES;
  return xl_call(instance, operation, area, input, input_bytes, input + input_bytes,
                 XL_TRANSFER_BYTES - input_bytes);
}
