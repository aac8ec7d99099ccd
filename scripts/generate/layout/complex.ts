// Proves that nothing in native/kernel/quadratic/simd128*.h can overflow.
import { bitLength, powerOfTwo, range } from '../math/integers.ts';
import { ensureBelow, OverflowError } from './proof.ts';
import { CONTRACT, checkFoldingCarry, foldOf, spreadOffsets } from './shape.ts';
import { columnBound, foldedColumns } from './signed.ts';

export interface ComplexLayout {
  offsets: number[];
  /** The bound on each limb at magnitude 1. */
  units: bigint[];
  /** Column k is rounded to a multiple of 2^grids[k]. */
  grids: number[];
}

const BITS = 127;
const OFFSETS = spreadOffsets(BITS, 3);
const WIDTHS = range(3).map((k) => OFFSETS[k + 1] - OFFSETS[k]);

/** An integer on top of an anchor keeps its exponent below this. */
const ANCHORED = powerOfTwo(51);
/**
 * A term is rounded as a product, as a complex sum, twice in its column and once for the carry. A
 * fold other than 1 rounds it once more.
 */
const roundings = (fold: bigint): bigint => (fold === 1n ? 5n : 6n);

export function complexLayout(p: bigint): ComplexLayout {
  const fold = foldOf(p);
  if (fold === undefined || bitLength(p) !== BITS) {
    throw new OverflowError('GF(p^2) needs p = 2^127 - c for a small c');
  }
  // In percent of half a limb's range. Without a final carry, a limb keeps the error of its double.
  const percents = fold === 1n ? [134n, 141n, 152n] : [102n, 102n, 140n];
  const units = percents.map((percent, k) => (powerOfTwo(WIDTHS[k]) * percent) / 200n);
  ensureBelow(CONTRACT.operandMagnitude * units[0], ANCHORED, 'a limb on its anchor');
  checkFoldingCarry(
    units.map((unit) => unit * CONTRACT.carryMagnitude),
    WIDTHS,
    units,
    fold,
  );

  /** What a value in the column below is worth in column k. */
  const fromBelow = (values: bigint[], k: number): bigint =>
    ((values[(k + 2) % 3] >> BigInt(WIDTHS[(k + 2) % 3])) + 1n) * (k === 0 ? fold : 1n);
  // A part of a complex product is the sum of two real products.
  const columns = foldedColumns(OFFSETS, units, fold).map((terms) => 2n * columnBound(terms));
  const entering = range(3).map((k) => fromBelow(columns, k));
  const totals = columns.map((column, k) => column + entering[k]);
  // The 64th covers second-order errors.
  const errors = totals.map((total) => (((roundings(fold) * total) >> 53n) * 65n) / 64n);
  const grids = WIDTHS.map((width, k) => Math.max(width, bitLength(totals[k] + errors[k]) - 51));
  const rounding = grids.map((grid, k) => powerOfTwo(grid - 1) + errors[k]);
  // The estimate of what enters a column misses what entered the one below, and how that rounded.
  const unseen = rounding.map((error, k) => entering[k] + 2n * error);
  const kept = rounding.map((error, k) => error + fromBelow(unseen, k));

  if (fold === 1n) {
    for (const k of range(3)) {
      ensureBelow(kept[k], units[k], 'a limb of a product');
    }
  } else {
    checkFoldingCarry([kept[0], kept[1], 0n], WIDTHS, units, fold);
    ensureBelow(kept[2] + fromBelow(kept, 2), units[2], 'a limb of a product');
  }
  return { offsets: OFFSETS, units, grids };
}
