// All that the addon needs of the C++ library. With these it links against the C library alone.
#include <cstdlib>

void *operator new(std::size_t bytes) {
  void *memory = std::malloc(bytes == 0 ? 1 : bytes);
  if (memory == nullptr) {
    std::abort();
  }
  return memory;
}

void *operator new[](std::size_t bytes) { return operator new(bytes); }

void operator delete(void *memory) noexcept { std::free(memory); }

void operator delete[](void *memory) noexcept { std::free(memory); }

void operator delete(void *memory, std::size_t) noexcept { std::free(memory); }

void operator delete[](void *memory, std::size_t) noexcept { std::free(memory); }

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*): the C++ ABI fixes the name
extern "C" void __cxa_pure_virtual() { std::abort(); }
