// The one way for a condition computed from a secret to become public. Each caller says why it may.
#pragma once

#include "base/mask.h"

bool xl_declassify(xl_mask condition);
