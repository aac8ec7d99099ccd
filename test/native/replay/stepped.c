// Steps through each call twice, the second time with every secret bit inverted, and fails unless
// both ran the same instructions on the same addresses. The linker puts it round native.c.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include <x86intrin.h>

#include "abi/xline.h"
#include "base/mask.h"
#include "replay.h"

int32_t plain_call(uint8_t *area, const call_header *call) __asm__("__real_call_engine");
int32_t stepped_call(uint8_t *area, const call_header *call) __asm__("__wrap_call_engine");
bool repeated_declassify(xl_mask condition) __asm__("__wrap_xl_declassify");

enum {
  AREA_BYTES = XL_STATE_BYTES + XL_TRANSFER_BYTES,
  GENERAL_REGISTERS = 16, // a signal's context has the instruction pointer next
  TRAP_FLAG = 0x100,
  MAX_DECISIONS = 1024,
  CODE_END = 1 << 25,
};

// For the instruction at each address, the general registers that its memory operands use.
static uint16_t addressing[CODE_END];
static volatile uint64_t digest;

static void absorb(uint64_t value) {
  const uint64_t mixed = (digest ^ value) * UINT64_C(0x9e3779b97f4a7c15);
  digest = mixed ^ (mixed >> 32);
}

static void on_step([[maybe_unused]] int number, [[maybe_unused]] siginfo_t *info, void *context) {
  const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  const uint64_t next = (uint64_t)registers[GENERAL_REGISTERS];
  absorb(next);
  for (int i = 0; next < CODE_END && i < GENERAL_REGISTERS; i++) {
    if ((addressing[next] >> i) & 1) {
      absorb((uint64_t)registers[i]);
    }
  }
}

__attribute__((constructor)) static void prepare(void) {
  const char *path = getenv("ADDRESSING");
  FILE *file = path == nullptr ? nullptr : fopen(path, "rb");
  if (file == nullptr || fread(addressing, sizeof addressing[0], CODE_END, file) == 0) {
    abort();
  }
  (void)fclose(file);
  sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, nullptr);
}

// What the core makes public may steer it, so the second run is given the first one's decisions.
static xl_mask decisions[MAX_DECISIONS];
static size_t decided;
static xl_mask is_repeat;

bool repeated_declassify(xl_mask condition) {
  xl_mask *decision = &decisions[decided++ % MAX_DECISIONS];
  *decision = xl_select(is_repeat, *decision, condition);
  return *decision != 0;
}

__attribute__((noinline)) static uint64_t digest_of(uint8_t *area, const call_header *call,
                                                    xl_mask repeats) {
  is_repeat = repeats;
  decided = 0;
  digest = 0;
  __writeeflags(__readeflags() | TRAP_FLAG);
  plain_call(area, call);
  __writeeflags(__readeflags() & ~(uint64_t)TRAP_FLAG);
  return digest;
}

int32_t stepped_call(uint8_t *area, const call_header *call) {
  static uint8_t before[AREA_BYTES];
  static uint8_t after[AREA_BYTES];
  memcpy(before, area, AREA_BYTES);
  // This run builds the tables.
  is_repeat = XL_FALSE;
  const int32_t length = plain_call(area, call);
  memcpy(after, area, AREA_BYTES);

  memcpy(area, before, AREA_BYTES);
  const uint64_t expected = digest_of(area, call, XL_FALSE);
  memcpy(area, before, AREA_BYTES);
  for (size_t i = 0; i < call->secret_count; i++) {
    for (size_t j = 0; j < call->secrets[i][1]; j++) {
      area[XL_STATE_BYTES + call->secrets[i][0] + j] ^= 0xff;
    }
  }
  if (digest_of(area, call, XL_TRUE) != expected) {
    (void)fprintf(stderr, "operation %u: a branch or an address follows the secret\n",
                  call->operation);
    abort();
  }
  memcpy(area, after, AREA_BYTES);
  return length;
}
