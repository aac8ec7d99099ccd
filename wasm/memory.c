// memcpy, memmove and memset. Engines run memory.copy and memory.fill as calls into the host, which
// cost more than a field multiplication, so the rest of the core is built without them.
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// From here up, the host's routine is the faster one.
enum { BULK_BYTES = 512 };

// Volatile, so that the loops are not turned back into the instructions they replace.
typedef volatile uint8_t __attribute__((vector_size(16), aligned(1))) chunk;

void *memcpy(void *restrict target, const void *restrict source, size_t bytes) {
  if (bytes >= BULK_BYTES) {
    return __builtin_memcpy(target, source, bytes);
  }
  size_t done = 0;
  for (; done + sizeof(chunk) <= bytes; done += sizeof(chunk)) {
    *(chunk *)((uint8_t *)target + done) = *(const chunk *)((const uint8_t *)source + done);
  }
  for (; done < bytes; done++) {
    ((volatile uint8_t *)target)[done] = ((const uint8_t *)source)[done];
  }
  return target;
}

void *memmove(void *target, const void *source, size_t bytes) {
  return __builtin_memmove(target, source, bytes);
}

void *memset(void *target, int value, size_t bytes) {
  if (bytes >= BULK_BYTES) {
    return __builtin_memset(target, value, bytes);
  }
  size_t done = 0;
  for (; done + sizeof(chunk) <= bytes; done += sizeof(chunk)) {
    *(chunk *)((uint8_t *)target + done) = (chunk){} + (uint8_t)value;
  }
  for (; done < bytes; done++) {
    ((volatile uint8_t *)target)[done] = (uint8_t)value;
  }
  return target;
}
