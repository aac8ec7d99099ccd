// Alone in its file, so that the taint check can link its own version against unchanged objects.
#include "base/declassify.h"

bool xl_declassify(xl_mask condition) { return condition != 0; }
