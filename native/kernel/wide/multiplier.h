// The prepared multiplier of a line's ladder, in both kernels whose `quad` is a 256-bit register.
//
// It holds each fixed factor x as the rows x * 2^offset(i) mod p, in a half of its own. One lane of
// that half has the rows for the lower limbs of the other operand, and its neighbour the rest. So a
// product takes half the rows, and the step that joins the two lanes is also the Hadamard.
#pragma once

enum { MULTIPLIER_ROWS = (LANE_LIMBS + 1) / 2 };

typedef struct {
  fp4 row[MULTIPLIER_ROWS];
} fp4_multiplier;

enum { LANES_FUSE_HADAMARD = true };
