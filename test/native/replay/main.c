// Usage: replay MODE (TRANSCRIPT CURVE KERNEL)...
//   taint    marks each secret as undefined, for Valgrind to follow
//   stack    fails if a secret operation leaves anything on the stack
//   threads  replays in several threads that start together
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "abi/xline.h"
#include "replay.h"

enum { THREADS = 4, STACK_WORDS = 32768, FRAME_WORDS = 128, RETURN_WORDS = 16 };

typedef struct {
  const char *path;
  const char *curve;
  const char *kernel;
} job;

bool is_stack_swept;

static void require(bool condition, const job *j, uint32_t operation, const char *complaint) {
  if (!condition) {
    (void)fprintf(stderr, "%s on %s, operation %u: %s\n", j->curve, j->kernel, operation,
                  complaint);
    abort();
  }
}

void make_public(void *bytes, size_t length) { VALGRIND_MAKE_MEM_DEFINED(bytes, length); }

// Clears the dead stack below the caller, and counts the words there that were not zero. The ABI's
// own frames at the top, and the wipe's return addresses at the bottom, hold no secret.
__attribute__((noinline)) static size_t sweep_stack(void) {
  uint64_t words[STACK_WORDS];
  volatile uint64_t *dead = words;
  __asm__ volatile("" : "+r"(dead) : : "memory");
  size_t dirty = 0;
  for (size_t i = 0; i < STACK_WORDS - FRAME_WORDS; i++) {
    dirty += dead[i] != 0;
    dead[i] = 0;
  }
  return dirty;
}

static void *replay(void *argument) {
  const job *j = argument;
  uint8_t *area = open_engine(j->curve, j->kernel);
  FILE *file = fopen(j->path, "rb");
  require(area != nullptr && file != nullptr, j, 0, "no such instance or transcript");
  uint8_t *input = area + XL_STATE_BYTES;
  uint8_t expected[XL_TRANSFER_BYTES];
  call_header call;
  while (fread(&call, sizeof call, 1, file) == 1) {
    require(fread(input, 1, call.input_bytes, file) == call.input_bytes &&
                fread(expected, 1, call.output_bytes, file) == call.output_bytes,
            j, call.operation, "the transcript is cut short");
    for (size_t i = 0; i < call.secret_count; i++) {
      VALGRIND_MAKE_MEM_UNDEFINED(input + call.secrets[i][0], call.secrets[i][1]);
    }
    if (is_stack_swept) {
      sweep_stack();
    }
    int32_t length = call_engine(area, &call);
    if (is_stack_swept && call.secret_count > 0) {
      require(sweep_stack() <= RETURN_WORDS, j, call.operation, "the stack was not wiped");
    }
    make_public(input, XL_TRANSFER_BYTES);
    require(length > 0 && memcmp(input + call.input_bytes, expected, call.output_bytes) == 0, j,
            call.operation, "the output differs from the recording");
  }
  (void)fclose(file);
  return nullptr;
}

static void replay_in_threads(job *j) {
  pthread_t threads[THREADS];
  for (size_t i = 0; i < THREADS; i++) {
    pthread_create(&threads[i], nullptr, replay, j);
  }
  for (size_t i = 0; i < THREADS; i++) {
    pthread_join(threads[i], nullptr);
  }
}

int main(int argc, char **argv) {
  for (int i = 2; i + 2 < argc; i += 3) {
    job j = {argv[i], argv[i + 1], argv[i + 2]};
    if (strcmp(argv[1], "threads") == 0) {
      replay_in_threads(&j);
      continue;
    }
    replay(&j);
    // The first pass has built the tables, which goes deeper but touches no secret.
    if (strcmp(argv[1], "stack") == 0) {
      is_stack_swept = true;
      replay(&j);
      is_stack_swept = false;
    }
  }
  return 0;
}
