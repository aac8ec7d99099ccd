// Runs a table's builder once. Worker threads and pool threads share the addon's tables.
#pragma once

#include <stdatomic.h>

#include "base/compiler.h"

typedef atomic_int xl_once_flag;

enum { XL_ONCE_IDLE, XL_ONCE_RUNNING, XL_ONCE_DONE };

// A late thread spins: a builder takes a few milliseconds at most and never blocks.
XL_INLINE void xl_once(xl_once_flag *flag, void (*build)(void)) {
  while (atomic_load_explicit(flag, memory_order_acquire) != XL_ONCE_DONE) {
    int expected = XL_ONCE_IDLE;
    if (atomic_compare_exchange_strong(flag, &expected, XL_ONCE_RUNNING)) {
      build();
      atomic_store_explicit(flag, XL_ONCE_DONE, memory_order_release);
    }
  }
}
