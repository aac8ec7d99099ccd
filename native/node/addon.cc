// The N-API glue: one scratch area for each environment, and calls into it.

// Once a worker thread is told to terminate, N-API calls fail and no exception can be thrown.
// By default node-addon-api then aborts the process. With this it returns an empty value instead,
// whose methods must not be called.
#define NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS
#include <napi.h>

#include <cstdint>
#include <cstring>
#include <memory>

#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include "abi/xline.h"

namespace {

constexpr size_t kAreaBytes = XL_STATE_BYTES + XL_TRANSFER_BYTES;

// JavaScript allocates the area and passes it to each call. A kept pointer could outlive it.
uint8_t *AreaOf(napi_env env, napi_value value) {
  napi_typedarray_type type;
  size_t length = 0;
  void *data = nullptr;
  napi_status status =
      napi_get_typedarray_info(env, value, &type, &length, &data, nullptr, nullptr);
  return status == napi_ok && length >= kAreaBytes ? static_cast<uint8_t *>(data) : nullptr;
}

// 0 for anything but a number. Unlike a coercion, this cannot fail in a terminating worker.
uint32_t Uint32Of(const Napi::Value &value) {
  uint32_t number = 0;
  napi_get_value_uint32(value.Env(), value, &number);
  return number;
}

// call(area, instance, operation, inputBytes): the length of the output, or an xl_error.
// Plain N-API, since node-addon-api's wrappers would double the cost of the call.
napi_value Call(napi_env env, napi_callback_info info) {
  size_t count = 4;
  napi_value arguments[4];
  napi_get_cb_info(env, info, &count, arguments, nullptr, nullptr);
  uint32_t numbers[3];
  uint8_t *area = AreaOf(env, arguments[0]);
  bool is_well_typed = area != nullptr;
  for (size_t i = 0; i < 3; i++) {
    is_well_typed &= napi_get_value_uint32(env, arguments[i + 1], &numbers[i]) == napi_ok;
  }
  int32_t outcome =
      is_well_typed ? xl_call_in_area(numbers[0], numbers[1], area, numbers[2]) : XL_MALFORMED_CALL;
  napi_value result;
  napi_create_int32(env, outcome, &result);
  return result;
}

// One call on the thread pool. It owns its buffers, and wipes them however it ends.
class PoolCall : public Napi::AsyncWorker {
public:
  PoolCall(Napi::Env env, napi_deferred deferred, uint32_t instance, uint32_t operation,
           const Napi::Uint8Array &input, size_t output_bytes)
      : Napi::AsyncWorker(env, "xline"), deferred_(deferred), instance_(instance),
        operation_(operation), input_bytes_(input.ByteLength()),
        total_bytes_(input_bytes_ + output_bytes), bytes_(new uint8_t[total_bytes_]) {
    std::memcpy(bytes_.get(), input.Data(), input_bytes_);
  }

  ~PoolCall() override { xl_erase(bytes_.get(), total_bytes_); }

private:
  void Execute() override {
    alignas(XL_STATE_ALIGNMENT) uint8_t state[XL_STATE_BYTES] = {};
    outcome_ = xl_call(instance_, operation_, state, bytes_.get(), input_bytes_,
                       bytes_.get() + input_bytes_, total_bytes_ - input_bytes_);
  }

  // Plain N-API, whose failure in a worker that is being terminated can be ignored.
  void OnWorkComplete(Napi::Env env, napi_status status) override {
    napi_value result = nullptr;
    if (status == napi_ok && outcome_ >= 0) {
      void *data = nullptr;
      napi_value buffer = nullptr;
      auto length = static_cast<size_t>(outcome_);
      if (napi_create_arraybuffer(env, length, &data, &buffer) == napi_ok && length > 0) {
        std::memcpy(data, bytes_.get() + input_bytes_, length);
        napi_create_typedarray(env, napi_uint8_array, length, buffer, 0, &result);
      }
    }
    if (result == nullptr) {
      napi_create_int32(env, outcome_ < 0 ? outcome_ : XL_MALFORMED_CALL, &result);
    }
    napi_resolve_deferred(env, deferred_, result);
    Destroy();
  }

  napi_deferred deferred_;
  uint32_t instance_;
  uint32_t operation_;
  size_t input_bytes_;
  size_t total_bytes_;
  std::unique_ptr<uint8_t[]> bytes_;
  int32_t outcome_ = XL_MALFORMED_CALL;
};

// callAsync(instance, operation, input, outputBytes): a promise of the output, or of an xl_error.
Napi::Value CallAsync(const Napi::CallbackInfo &info) {
  napi_deferred deferred = nullptr;
  napi_value promise = nullptr;
  if (!info[2].IsTypedArray() || napi_create_promise(info.Env(), &deferred, &promise) != napi_ok) {
    return Napi::Number::New(info.Env(), XL_MALFORMED_CALL);
  }
  auto number = [&info](size_t index) { return Uint32Of(info[index]); };
  (new PoolCall(info.Env(), deferred, number(0), number(1), info[2].As<Napi::Uint8Array>(),
                number(3)))
      ->Queue();
  return {info.Env(), promise};
}

// createArea(): an aligned Uint8Array in memory that V8 owns, as Electron demands.
Napi::Value CreateArea(const Napi::CallbackInfo &info) {
  auto buffer = Napi::ArrayBuffer::New(info.Env(), kAreaBytes + XL_STATE_ALIGNMENT);
  if (buffer.IsEmpty()) {
    return {};
  }
  size_t misalignment = reinterpret_cast<uintptr_t>(buffer.Data()) % XL_STATE_ALIGNMENT;
  return Napi::Uint8Array::New(info.Env(), kAreaBytes, buffer, XL_STATE_ALIGNMENT - misalignment);
}

// fillRandom(area, length): whether the kernel's generator filled the start of the transfer space.
// For one key it is faster than getRandomValues, by a tenth of a key generation.
Napi::Value FillRandom(const Napi::CallbackInfo &info) {
  bool is_filled = false;
#ifdef __linux__
  uint8_t *area = AreaOf(info.Env(), info[0]);
  uint32_t length = Uint32Of(info[1]);
  is_filled = area != nullptr && length <= XL_TRANSFER_BYTES &&
              syscall(SYS_getrandom, area + XL_STATE_BYTES, length, 0) == length;
#endif
  return Napi::Boolean::New(info.Env(), is_filled);
}

// findInstance(curve, kernel): an instance, or an xl_error.
Napi::Value FindInstance(const Napi::CallbackInfo &info) {
  constexpr size_t kLongestName = 32;
  char names[2][kLongestName] = {};
  for (size_t i = 0; i < 2; i++) {
    napi_get_value_string_utf8(info.Env(), info[i], names[i], kLongestName, nullptr);
  }
  return Napi::Number::New(info.Env(), xl_find_instance(names[0], names[1]));
}

// kernelName(instance)
Napi::Value KernelName(const Napi::CallbackInfo &info) {
  const char *name = xl_kernel_name(Uint32Of(info[0]));
  return name == nullptr ? info.Env().Undefined() : Napi::String::New(info.Env(), name);
}

Napi::Object Init(Napi::Env env, Napi::Object exports) {
  napi_value call = nullptr;
  napi_create_function(env, "call", NAPI_AUTO_LENGTH, Call, nullptr, &call);
  exports.Set("call", call);
  exports.Set("callAsync", Napi::Function::New<CallAsync>(env));
  exports.Set("createArea", Napi::Function::New<CreateArea>(env));
  exports.Set("fillRandom", Napi::Function::New<FillRandom>(env));
  exports.Set("findInstance", Napi::Function::New<FindInstance>(env));
  exports.Set("kernelName", Napi::Function::New<KernelName>(env));
  return exports;
}

} // namespace

NODE_API_MODULE(xline, Init)
