// Chooses the limbs of native/kernel/signed, and proves that no value there can overflow.
import { abs, bitLength, max, powerOfTwo, range, sum } from '../math/integers.ts';
import { ensureBelow, firstSafe, isSafe } from './proof.ts';
import { CONTRACT, carriedBound, checkFoldingCarry, foldOf, spreadOffsets } from './shape.ts';

/** How a column is summed: in 128 bits, or in a wrapping integer beside a double. */
export type Multiplier = 'wide' | 'hybrid';

export interface SignedLayout {
  shape: 'fold' | 'montgomery';
  offsets: number[];
  /** The bound on each limb at magnitude 1. */
  units: bigint[];
  /** The hybrid multiplier rounds a column to a multiple of 2^grid. */
  grid: number;
  /** Whether an operand times a small factor fits 64 bits, and one carry reduces it. */
  hasSmallScale?: boolean;
}

/** Bounds on the two operands of one product in a column, and its constant factor. */
type Term = [bigint, bigint, bigint];

interface Split {
  low: bigint;
  high: bigint;
}

const INT64 = powerOfTwo(63);
const SMALL_FOLD = 1024n;
const MAGNITUDE = CONTRACT.operandMagnitude;

export const columnBound = (terms: Term[]): bigint =>
  sum(terms.map(([a, b, factor]) => a * b * factor));

/**
 * A double rounds each term's factor and product, and every sum so far. In any order, those sums
 * are at most the ones that start with the largest terms.
 */
function roundingError(terms: Term[]): bigint {
  const sizes = terms.map(([a, b, factor]) => a * b * factor).toSorted((a, b) => Number(b - a));
  const sums = sizes.map((_, count) => sum(sizes.slice(0, count + 1)));
  // The first sum is exact, and its share covers the errors of the errors.
  return (2n * sum(sizes) + sum(sums)) >> 53n;
}

/** The low bits that a limb loses when simd128/pair.h converts it to a double. */
export const conversionShift = (units: bigint[]): number =>
  Math.max(0, bitLength(MAGNITUDE * units.reduce(max) + 8n) - 51);

/** That conversion rounds each operand. */
function conversionError(terms: Term[], units: bigint[]): bigint {
  const error = powerOfTwo(conversionShift(units)) / 2n;
  return sum(terms.map(([a, b, factor]) => (error * (a + b) + error * error) * factor));
}

function chooseGrid(
  columns: Term[][],
  units: bigint[],
  widest: number,
  multiplier: Multiplier,
): number {
  const largest = columns.map((terms) =>
    bitLength(columnBound(terms) + roundingError(terms) + conversionError(terms, units)),
  );
  const grid = Math.max(widest, Math.max(...largest) - 51);
  ensureBelow(BigInt(multiplier === 'hybrid' ? grid : 0), 63n, 'the rounded column');
  return grid;
}

function split(
  terms: Term[],
  width: number,
  grid: number,
  multiplier: Multiplier,
  units: bigint[],
): Split {
  let low = powerOfTwo(width);
  if (multiplier === 'hybrid') {
    low = powerOfTwo(grid - 1) + roundingError(terms) + conversionError(terms, units);
  } else {
    for (const [a, b, factor] of terms) {
      ensureBelow(2n * max(a, b) * factor, INT64, 'a scaled operand');
    }
  }
  return { low, high: ((columnBound(terms) + low) >> BigInt(width)) + 1n };
}

/** The terms of each column of a product. Those that pass the top limb wrap round, times the fold. */
export function foldedColumns(offsets: number[], units: bigint[], fold: bigint): Term[][] {
  const limbs = units.length;
  return range(limbs).map((k) =>
    range(limbs).map((i): Term => {
      const j = (k + limbs - i) % limbs;
      const excess = offsets[i] + offsets[j] - offsets[k] - (i > k ? offsets[limbs] : 0);
      return [MAGNITUDE * units[i], MAGNITUDE * units[j], powerOfTwo(excess) * (i > k ? fold : 1n)];
    }),
  );
}

export function foldLayout(p: bigint, limbs: number, multiplier: Multiplier): SignedLayout {
  const bits = bitLength(p);
  const fold = powerOfTwo(bits) - p;
  const offsets = spreadOffsets(bits, limbs);
  const widths = range(limbs).map((k) => offsets[k + 1] - offsets[k]);
  const units = widths.map(carriedBound);
  const below = (k: number): number => (k + limbs - 1) % limbs;
  const entering = (k: number): bigint => (k === 0 ? fold : 1n);

  const checkCarry = (values: bigint[]): void => checkFoldingCarry(values, widths, units, fold);

  const product = foldedColumns(offsets, units, fold);
  const grid = chooseGrid(product, units, widths[0], multiplier);
  const parts = product.map((terms, k) => split(terms, widths[k], grid, multiplier, units));
  checkCarry(parts.map(({ low }, k) => low + parts[below(k)].high * entering(k)));

  // fp_scale estimates each carry from the limb's top bits, and a large fold takes a second pass.
  const scaledCarry = MAGNITUDE * CONTRACT.scaleFactor;
  const scaled = widths.map(
    (width, k) =>
      powerOfTwo(width - 1) +
      powerOfTwo(width - 31) * CONTRACT.scaleFactor +
      scaledCarry * entering(k),
  );
  for (const k of range(limbs)) {
    ensureBelow(30n, BigInt(widths[k]), 'the estimate of a carry');
    ensureBelow(
      scaled[k],
      fold < SMALL_FOLD ? units[k] : units[k] * CONTRACT.carryMagnitude,
      'a scaled limb',
    );
  }
  checkCarry(units.map((unit) => unit * CONTRACT.carryMagnitude));
  const hasSmallScale = isSafe(() =>
    checkCarry(units.map((unit) => unit * MAGNITUDE * CONTRACT.smallFactor)),
  );
  return { shape: 'fold', offsets, units, grid, hasSmallScale };
}

/** p as a short sum of factor * 2^position. A factor times a limb stays below 2^62. */
export function primeTerms(p: bigint, width: number): { factor: bigint; position: number }[] {
  const terms = [];
  let rest = p;
  for (let position = 0; rest !== 0n; position++, rest >>= 1n) {
    if (rest % 2n !== 0n) {
      const factor = BigInt.asIntN(Math.min(63 - width, 31), rest);
      terms.push({ factor, position });
      rest -= factor;
    }
  }
  return terms;
}

/** The bound on what add_prime_multiple adds to each limb. */
function primeMultipleBounds(p: bigint, width: number, limbs: number, digit: bigint): bigint[] {
  const bounds = range(limbs + 1).map(() => 0n);
  for (const { factor, position } of primeTerms(p, width)) {
    const [k, shift] = [Math.floor(position / width), position % width];
    const multiple = digit * abs(factor);
    ensureBelow(multiple, INT64, 'a multiple of the prime');
    bounds[k] += shift === 0 ? multiple : powerOfTwo(width);
    bounds[k + 1] += shift === 0 ? 0n : (multiple >> BigInt(width - shift)) + 1n;
  }
  return bounds;
}

export function montgomeryLayout(p: bigint, limbs: number, multiplier: Multiplier): SignedLayout {
  const bits = bitLength(p);
  // R > 32p keeps a product of magnitudes 4 and 4 below p.
  const width = Math.ceil((bits + 6) / limbs);
  const offsets = range(limbs + 1).map((k) => k * width);
  const top = limbs - 1;
  ensureBelow(30n, BigInt(bits - offsets[top] + 1), 'the quotient estimate');
  const units = range(limbs).map((k) =>
    k < top ? carriedBound(width) : (p >> BigInt(offsets[top])) + 2n,
  );
  const checkCarry = (limb: bigint): void => {
    ensureBelow(limb + powerOfTwo(width), INT64, 'a limb before its carry');
    ensureBelow(
      powerOfTwo(width - 1) + (limb >> BigInt(width)) + 1n,
      units[0],
      'a limb after its carry',
    );
  };

  const product = range(2 * limbs - 1).map((k) =>
    range(limbs)
      .filter((i) => k - i >= 0 && k - i < limbs)
      .map((i): Term => [MAGNITUDE * units[i], MAGNITUDE * units[k - i], 1n]),
  );
  const grid = chooseGrid(product, units, width, multiplier);
  const parts = product.map((terms) => split(terms, width, grid, multiplier, units));
  // A limb takes a share from each digit, which a pair leaves unsigned, and one that centres them.
  const digit = powerOfTwo(width);
  const reduction = sum(primeMultipleBounds(p, width, limbs, digit)) + digit;
  for (const [k, { low }] of parts.entries()) {
    checkCarry(low + (parts[k - 1]?.high ?? 0n) + reduction + (INT64 >> BigInt(width)));
  }

  const quotient = (MAGNITUDE + 1n) * CONTRACT.scaleFactor;
  checkCarry(powerOfTwo(width) + quotient + sum(primeMultipleBounds(p, width, limbs, quotient)));
  ensureBelow(
    units[0] * (2n * CONTRACT.carryMagnitude + 2n),
    INT64,
    'a limb less its multiple of p',
  );
  return { shape: 'montgomery', offsets, units, grid };
}

/** The cheapest safe layout. Folding with one more limb costs about as much as Montgomery's form. */
export function signedLayout(p: bigint, multiplier: Multiplier): SignedLayout {
  const fewest = Math.ceil(bitLength(p) / 60);
  const candidates = range(4).flatMap((extra) => {
    const limbs = fewest + extra;
    const folds = foldOf(p) === undefined ? [] : [limbs, limbs + 1];
    return [
      ...folds.map((count) => () => foldLayout(p, count, multiplier)),
      () => montgomeryLayout(p, limbs, multiplier),
    ];
  });
  return firstSafe(candidates);
}
