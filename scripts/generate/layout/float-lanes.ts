// Chooses the limbs of native/kernel/avx2, and proves that every operation there is exact.
import { bitLength, max, powerOfTwo, range, sum } from '../math/integers.ts';
import { CONTRACT, carriedBound, ensureBelow, firstSafe, isSafe, spreadOffsets } from './shape.ts';

export interface FloatLayout {
  offsets: number[];
  /** The bound on each carried limb, in units of its own weight. */
  units: bigint[];
  /** A loose operand can be scaled by a factor below this with no carry first. */
  looseFactor: bigint;
  /** Whether one can meet a prepared multiplier with no carry first. */
  multipliesLoose: boolean;
  /** Whether that takes wrap_excess. */
  splitsWrap: boolean;
}

/** Integers up to this are exact in a double. */
const EXACT = powerOfTwo(53);
/** A value on top of a rounder keeps its exponent up to this many of the rounder's steps. */
const ROUNDER_STEPS = powerOfTwo(51);

/** `terms` is how many loose terms a carry must take. */
export function floatLayout(
  p: bigint,
  limbs: number,
  terms: bigint = CONTRACT.looseTerms,
): FloatLayout {
  const bits = bitLength(p);
  const fold = powerOfTwo(bits) - p;
  const offsets = spreadOffsets(bits, limbs);
  const steps = range(limbs).map((k) => powerOfTwo(offsets[k + 1] - offsets[k]));
  const units = range(limbs).map((k) => carriedBound(offsets[k + 1] - offsets[k]));
  // The carry that wraps round is multiplied by the fold, so limb 0 may need more room.
  units[0] += fold * CONTRACT.scaleFactor * terms;
  /** What the limb below passes up to limb k, when it holds `values` and rounds `roundings` times. */
  const passed = (values: bigint[], k: number, roundings: bigint): bigint => {
    const below = (k + limbs - 1) % limbs;
    return (values[below] / steps[below] + roundings) * (k === 0 ? fold : 1n);
  };

  const columns = range(limbs).map((k) => {
    const products = range(limbs).map((i) => {
      const j = (k + limbs - i) % limbs;
      const excess = offsets[i] + offsets[j] - offsets[k] - (i > k ? bits : 0);
      return units[i] * units[j] * powerOfTwo(excess) * (i > k ? fold : 1n);
    });
    return terms * sum(products);
  });
  const roundings = terms * BigInt(limbs);
  const loose = range(limbs).map(
    (k) => (roundings * steps[k]) / 2n + passed(columns, k, roundings),
  );
  for (const k of range(limbs)) {
    ensureBelow(terms * units[k] * fold, EXACT, 'a wrapped operand');
    ensureBelow(columns[k] / steps[k] + roundings, ROUNDER_STEPS, 'a column on its rounder');
  }

  const checkScale = (values: bigint[], factor: bigint): void => {
    const scaled = values.map((value) => value * factor);
    for (const k of range(limbs)) {
      ensureBelow(values[k], EXACT, 'a sum of loose limbs');
      ensureBelow(scaled[k] / steps[k] + 1n, ROUNDER_STEPS, 'a scaled limb on its rounder');
      ensureBelow(steps[k] / 2n + passed(scaled, k, 1n), units[k], 'a limb after its carry');
    }
  };
  /** Each limb meets a reduced row. Both halves are added, and then one more loose value. */
  const checkMultiplier = (operand: bigint[], splitsWrap: boolean): void => {
    const half = Math.ceil(limbs / 2);
    const largerHalf = max(sum(operand.slice(0, half)), sum(operand.slice(half)));
    const whole = units.map((unit) => unit * sum(operand));
    const count = BigInt(2 * half);
    for (const k of range(limbs)) {
      ensureBelow(
        (units[k] * largerHalf) / steps[k] + count,
        ROUNDER_STEPS,
        'a column on its rounder',
      );
    }
    const entering = range(limbs).map((k) => passed(whole, k, count));
    if (splitsWrap) {
      // Each half leaves at most half a step in limb 0.
      entering[1] += entering[0] / steps[0] + 2n * fold;
      entering[0] = fold * steps[0];
    }
    const result = entering.map((value, k) => (count * steps[k]) / 2n + value);
    checkScale(
      result.map((value, k) => value + loose[k]),
      1n,
    );
  };

  checkScale(loose, CONTRACT.smallFactor);
  checkScale(units, CONTRACT.scaleFactor);
  checkMultiplier(units, false);
  let looseFactor: bigint = CONTRACT.scaleFactor;
  while (!isSafe(() => checkScale(loose, looseFactor))) {
    looseFactor /= 2n;
  }
  const [takesWhole, takesSplit] = [false, true].map((splits) =>
    isSafe(() => checkMultiplier(loose, splits)),
  );
  return {
    offsets,
    units,
    looseFactor,
    multipliesLoose: takesWhole || takesSplit,
    splitsWrap: !takesWhole && takesSplit,
  };
}

export function floatLanesLayout(p: bigint): FloatLayout {
  const fewest = Math.ceil(bitLength(p) / 48);
  return firstSafe(range(5).map((extra) => () => floatLayout(p, fewest + extra)));
}
