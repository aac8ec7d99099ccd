// Alone in its file, so that the taint check can link its own version against unchanged objects.
#include "base/declassify.h"

#ifdef __wasm__
// The export lets that check find the function in a finished module.
__attribute__((export_name("declassify")))
#endif
bool xl_declassify(xl_mask condition) {
  return condition != 0;
}
