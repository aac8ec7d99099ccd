// In place of base/wipe.c: fails unless each wipe of the stack has the margin that model/group.h
// promises.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/wipe.h"
#include "replay.h"

#ifndef USABLE_PERCENT
#define USABLE_PERCENT 80
#endif

void xl_wipe(void *memory, size_t bytes) {
  memset(memory, 0, bytes);
  __asm__ volatile("" : : "r"(memory) : "memory");
}

// Before the call the stack was zeros, so the lowest word that is not shows how deep the call went.
void xl_wipe_stack(size_t bytes) {
  const size_t words = bytes / sizeof(uint64_t);
  uint64_t *dead = __builtin_alloca(bytes);
  __asm__ volatile("" : "+r"(dead) : : "memory");
  size_t unused = 0;
  while (unused < words && dead[unused] == 0) {
    unused++;
  }
  if (is_stack_swept && 100 * (words - unused) > USABLE_PERCENT * words) {
    (void)fprintf(stderr, "%zu of %zu words were used: too little to spare\n", words - unused,
                  words);
    abort();
  }
  xl_wipe(dead, bytes);
}
