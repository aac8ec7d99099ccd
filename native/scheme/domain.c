#include "scheme/domain.h"

void xl_domain_begin(const xl_curve *curve, xl_hash_state *state, xl_bytes purpose,
                     xl_bytes context) {
  const uint8_t separator[2] = {0, (uint8_t)context.length};
  const xl_bytes parts[] = {
      XL_DOMAIN_PREFIX, curve->name, XL_TEXT("/"), purpose, {separator, sizeof separator}, context};
  xl_hash_begin(curve->hash, state);
  for (size_t i = 0; i < XL_COUNT(parts); i++) {
    xl_absorb(curve->hash, state, parts[i]);
  }
}
