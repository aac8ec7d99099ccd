// Applies the vector lanes of GF(p^2) to raw limbs. It reads two operands for each two results.
#pragma once

int main(void) {
  fe4 operands[2];
  while (fread(operands, sizeof operands, 1, stdin) == 1) {
    fe4 results[2];
    fe4_mul(&results[0], &operands[0], &operands[1], EVERY_LANE(LANE_PRODUCT));
    fe4_sqr(&results[1], &operands[0], EVERY_LANE(LANE_SQUARE));
    fe4_carry(&results[0], &results[0]);
    fe4_carry(&results[1], &results[1]);
    if (fwrite(results, sizeof results, 1, stdout) != 1) {
      return 1;
    }
  }
  return 0;
}
