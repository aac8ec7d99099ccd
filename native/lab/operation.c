// The handler of XL_LAB.
#include "abi/operations.h"
#include "lab/lab.h"

typedef struct {
  uint8_t function;
  uint8_t argument;
  xl_lab_input input;
  xl_bytes extra;
} lab_call;

static uint8_t take_byte(xl_request *request) {
  xl_bytes field = xl_take(request);
  request->is_malformed |= field.length != 1;
  return request->is_malformed ? 0 : field.data[0];
}

static void take_integer(xl_request *request, xl_int *r) {
  xl_bytes field = xl_take(request);
  request->is_malformed |= field.length > XL_MAX_FIELD_BYTES;
  xl_int_from_le(r, field.data, request->is_malformed ? 0 : field.length);
}

static void describe(xl_request *request, const xl_lab_method *method) {
  uint8_t description[2 + XL_LAB_NAME_BYTES] = {method->kind, method->is_constant_time};
  memcpy(description + 2, method->name, XL_LAB_NAME_BYTES);
  xl_reply(request, XL_ACCEPTED, description, sizeof description);
}

// Replaces a scalar that is out of range by 1, without branching on it.
static xl_mask keep_in_range(const xl_curve *curve, xl_int *k) {
  xl_mask is_in_range = xl_int_is_less(k, &curve->order->value);
  xl_int_copy_if(k, &(xl_int){{1}}, ~is_in_range);
  return is_in_range;
}

static void run(xl_request *request, const xl_lab_method *method, xl_lab_input *input) {
  const xl_curve *curve = request->curve;
  struct {
    xl_counts counts;
    xl_encoded point;
  } result = {};
  static_assert(sizeof result.counts == XL_LAB_COUNT_BYTES, "TypeScript reads four 32-bit counts");
  xl_mask is_fine = keep_in_range(curve, &input->k1) & keep_in_range(curve, &input->k2);
  is_fine &= method->run(&result.point, &result.counts, input);
  xl_reply(request, xl_verdict_unless(is_fine, XL_REJECTED), &result,
           XL_LAB_COUNT_BYTES + curve->point_bytes);
}

// Returns false if the curve has no such function.
static bool dispatch(xl_request *request, lab_call *call) {
  const xl_lab *lab = request->lab;
  const size_t point_bytes = request->curve->point_bytes;
  const xl_lab_input *input = &call->input;
  const bool has_method = call->argument < lab->method_count;
  xl_encoded encoded = {};

  if (call->function == XL_LAB_DESCRIBE && has_method) {
    describe(request, &lab->methods[call->argument]);
  } else if (call->function == XL_LAB_RUN && has_method) {
    run(request, &lab->methods[call->argument], &call->input);
  } else if (call->function == XL_LAB_CHECK_ORDER) {
    xl_reply_bool(request, lab->has_order_n_vartime(input->point), XL_BAD_PUBLIC_KEY);
  } else if (call->function == XL_LAB_LEGENDRE && lab->legendre_multiply != nullptr &&
             input->point.length == point_bytes && call->extra.length == point_bytes) {
    xl_mask is_fine =
        lab->legendre_multiply(&encoded, &input->k1, input->point.data, call->extra.data);
    xl_reply(request, xl_verdict_unless(is_fine, XL_REJECTED), &encoded, 2 * point_bytes);
  } else if (call->function == XL_LAB_ELLIGATOR_INVERSE && lab->elligator_inverse != nullptr) {
    xl_mask exists =
        lab->elligator_inverse(&encoded, input->point, xl_mask_from_bit(call->argument));
    xl_reply(request, xl_verdict_unless(exists, XL_REJECTED), &encoded, point_bytes);
  } else if (call->function == XL_LAB_FIELD && lab->field_operation != nullptr) {
    xl_int result = {};
    bool exists = lab->field_operation(&result, call->argument, &input->k1, &input->k2);
    xl_reply(request, exists ? XL_ACCEPTED : XL_REJECTED, &result, XL_MAX_FIELD_BYTES);
  } else {
    return false;
  }
  return true;
}

void xl_op_lab(xl_request *request) {
  lab_call call;
  call.function = take_byte(request);
  call.argument = take_byte(request);
  take_integer(request, &call.input.k1);
  take_integer(request, &call.input.k2);
  call.input.point = xl_take(request);
  call.extra = xl_take(request);
  if (!request->is_malformed && !dispatch(request, &call)) {
    xl_reply(request, XL_UNSUPPORTED, nullptr, 0);
  }
}
