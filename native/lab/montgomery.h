// The lab's entry for a Montgomery curve.
#pragma once

#include "lab/elligator.h"
#include "lab/line.h"

static const xl_lab_method METHODS[] = {{"ladder", XL_LAB_MULTIPLY, true, run_ladder}};

const xl_lab INSTANCE_LAB = {
    .methods = METHODS,
    .method_count = XL_COUNT(METHODS),
    .has_order_n_vartime = has_order_n_vartime,
    .elligator_inverse = lab_elligator_inverse,
};
