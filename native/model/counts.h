// The group operations that a multiplication spends, for the lab. Other callers pass nullptr.
#pragma once

#include "base/compiler.h"

typedef struct {
  uint32_t doublings;
  uint32_t additions;
  // A doubling and a differential addition that share work.
  uint32_t ladder_steps;
  uint32_t halvings;
} xl_counts;

XL_INLINE void xl_tally(xl_counts *counts, xl_counts spent) {
  if (counts != nullptr) {
    counts->doublings += spent.doublings;
    counts->additions += spent.additions;
    counts->ladder_steps += spent.ladder_steps;
    counts->halvings += spent.halvings;
  }
}
