// The group of a curve whose points travel as x alone. The instance includes its key exchange
// first.
#pragma once

#if HAS_ELLIGATOR
#include "model/line/elligator.h"
#endif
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
#ifdef MULTIPLIES_FOUR_KEYS
    .verify_four_vartime = verify_four_vartime,
#endif
#endif
#if HAS_ELLIGATOR
    .hide = hide,
    .reveal = reveal,
#endif
    .stack_bytes = 4096 + STACK_POINTS * sizeof(point),
};
