// Proves that nothing in native/kernel/quadratic/simd128.h can overflow.
import { bitLength, powerOfTwo, range, sum } from '../math/integers.ts';
import { CONTRACT, carriedBound, ensureBelow, foldOf, OverflowError } from './shape.ts';

/** Where the three limbs start, and then the upper columns of a product. */
export const COMPLEX_OFFSETS: number[] = [0, 43, 85, 127, 170, 212];

const INT64 = powerOfTwo(63);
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

function checkCarry(values: bigint[], units: bigint[], fold: bigint): void {
  for (const k of range(3)) {
    const below = (k + 2) % 3;
    const carry = (values[below] / step(below) + 1n) * (k === 0 ? fold : 1n);
    ensureBelow(values[k] + step(k), INT64, 'a limb before its carry');
    ensureBelow(step(k) / 2n + carry, units[k], 'a limb after its carry');
  }
}

export function checkComplexLayout(p: bigint): void {
  const fold = foldOf(p);
  if (fold === undefined || bitLength(p) !== COMPLEX_OFFSETS[3]) {
    throw new OverflowError('GF(p^2) needs p = 2^127 - c for a small c');
  }
  // Without a final carry, a limb keeps the error of its column's double.
  const units =
    fold === 1n
      ? [134n, 141n, 152n].map((percent, k) => (step(k) * percent) / 200n)
      : range(3).map((k) => carriedBound(width(k)));
  ensureBelow(CONTRACT.operandMagnitude * units[0], ANCHORED, 'a limb on its anchor');
  checkCarry(
    units.map((unit) => unit * CONTRACT.carryMagnitude),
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
    return;
  }
  const parts = columns.map(split);
  const upper = [parts[3].kept, parts[4].kept, parts[4].passed];
  checkCarry(
    range(3).map((k) => parts[k].kept + (parts[k - 1]?.passed ?? 0n) + fold * upper[k]),
    units,
    fold,
  );
}
