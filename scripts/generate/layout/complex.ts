// Proves that nothing in native/kernel/quadratic/simd128.h can overflow.
import { bitLength, powerOfTwo, range, sum } from '../math/integers.ts';
import { CONTRACT, checkFoldingCarry, ensureBelow, foldOf, OverflowError } from './shape.ts';

/** Where the three limbs start, and then the upper columns of a product. */
export const COMPLEX_OFFSETS: number[] = [0, 43, 85, 127, 170, 212];

/** An integer on top of an anchor keeps its exponent below this. */
const ANCHORED = powerOfTwo(51);
/** A term is rounded as a product, as a complex sum, twice in its column and once for the carry. */
const ROUNDINGS = 5n;

const width = (k: number): number => COMPLEX_OFFSETS[k + 1] - COMPLEX_OFFSETS[k];
const step = (k: number): bigint => powerOfTwo(width(k));

/** The five columns, each in units of its own weight. A part of a complex product has two terms. */
function columnBounds(units: bigint[]): bigint[] {
  const factor = 2n * CONTRACT.operandMagnitude ** 2n;
  return range(5).map((k) => {
    const rows = range(3).filter((i) => k - i >= 0 && k - i < 3);
    const weight = (i: number): number =>
      COMPLEX_OFFSETS[i] + COMPLEX_OFFSETS[k - i] - COMPLEX_OFFSETS[k];
    return factor * sum(rows.map((i) => units[i] * units[k - i] * powerOfTwo(weight(i))));
  });
}

/** What take_quotient leaves of column k and passes up. */
function split(column: bigint, k: number): { kept: bigint; passed: bigint } {
  // The 64th covers second-order errors, and what the rough carry misses of the true one.
  const kept = step(k) / 2n + (((ROUNDINGS * column) >> 53n) * 65n) / 64n;
  const passed = (column + ANCHORED + kept) / step(k) + 1n;
  ensureBelow(passed, ANCHORED, 'a column on its anchor');
  return { kept, passed };
}

/** Returns the bound on each limb at magnitude 1. */
export function checkComplexLayout(p: bigint): bigint[] {
  const fold = foldOf(p);
  if (fold === undefined || bitLength(p) !== COMPLEX_OFFSETS[3]) {
    throw new OverflowError('GF(p^2) needs p = 2^127 - c for a small c');
  }
  // In percent of half a limb's range. Without a final carry, a limb keeps the error of its double.
  const percents = fold === 1n ? [134n, 141n, 152n] : [104n, 102n, 134n];
  const units = percents.map((percent, k) => (step(k) * percent) / 200n);
  ensureBelow(CONTRACT.operandMagnitude * units[0], ANCHORED, 'a limb on its anchor');
  checkFoldingCarry(
    units.map((unit) => unit * CONTRACT.carryMagnitude),
    range(3).map(width),
    units,
    fold,
  );

  const columns = columnBounds(units);
  if (fold === 1n) {
    for (const k of range(3)) {
      ensureBelow(
        split(columns[k] + (columns[k + 3] ?? 0n), k).kept,
        units[k],
        'a limb of a product',
      );
    }
    return units;
  }
  const parts = columns.map(split);
  // Column 4 wraps into the quotient of column 2. The factor 2 covers its extra roundings.
  const wrapped = (2n * fold * columns[4]) >> BigInt(width(1));
  const top = split(columns[2] + wrapped, 2);
  const low = parts[0].kept + fold * parts[3].kept;
  const middle = parts[1].kept + parts[0].passed + fold * parts[4].kept;
  // Its quotient also takes in what column 3 passes to column 4, which the estimate leaves out.
  const missed = fold * (parts[3].passed / step(4) + 2n);
  ensureBelow(top.kept + missed + middle / step(1) + 1n, units[2], 'a limb of a product');
  checkFoldingCarry([low, middle, 0n], range(3).map(width), units, fold);
  return units;
}
