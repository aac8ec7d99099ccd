// The group of a Montgomery curve or a Kummer line. The instance includes the line's own header and
// its map to an Edwards curve first.
#pragma once

#include "model/line/elligator.h"
#if !IS_RFC_CURVE
#include "model/line/verify.h"
#endif

const xl_group INSTANCE_GROUP = {
    .multiply_base = multiply_base,
    .multiply = multiply,
    .is_valid_key_vartime = is_valid_key_vartime,
#if !IS_RFC_CURVE
    .prepare_key_vartime = prepare_key_vartime,
    .verify_vartime = verify_vartime,
    .table_bytes = PREPARED_KEY_BYTES,
#endif
    .hide = hide,
    .reveal = reveal,
    .stack_bytes = 4096 + 32 * sizeof(point),
};
