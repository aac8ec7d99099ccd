// Chooses the constants of native/kernel/ifma, and proves that nothing there overflows.
// The bounds follow the C step by step. Each is on the magnitude of a limb or a column.
import {
  abs,
  balancedDigits,
  bitLength,
  isPowerOfTwo,
  max,
  powerOfTwo,
  range,
  weigh,
} from '../math/integers.ts';
import { ensureBelow, firstSafe } from './proof.ts';
import { CONTRACT, foldOf, isBaseOfExtension } from './shape.ts';

export const DIGIT_BITS = 52;
const RADIX = powerOfTwo(DIGIT_BITS);
/** The bound on every limb but the top one, at magnitude 1. */
const LOOSE_LIMB = powerOfTwo(58);
/** A part of an operand in GF(p^2) is two or three products, and Karatsuba adds the parts. */
const KARATSUBA_PRODUCTS = 5n;

export interface DigitLayout {
  p: bigint;
  shape: 'fold' | 'montgomery';
  offsets: number[];
  /** p is this many units of the top limb, less the limbs of `wrap`. */
  lead: bigint;
  wrap: bigint[];
  /** A quotient by the lead is estimated as (value >> leadShift) * leadReciprocal >> 52. */
  leadShift: number;
  leadReciprocal: bigint;
  /** The weight above the top limb, modulo p. */
  fold: bigint;
  /** The limbs of p + 1. */
  reducingLimbs: bigint[];
  /** Whether a product is too large until its top limb is wrapped. */
  wrapsProducts: boolean;
  /** The bound on each limb at magnitude 1. */
  units: bigint[];
  /** The largest magnitude of an operand. */
  magnitude: bigint;
  bias: bigint[];
}

const lowHalf = (product: bigint): bigint => (product < RADIX ? product : RADIX - 1n);
const highHalf = (product: bigint): bigint => product / RADIX;

/** What add_times adds. */
function times(value: bigint, factor: bigint): bigint {
  const product = value * abs(factor);
  ensureBelow(product, isPowerOfTwo(abs(factor)) ? LOOSE_LIMB : RADIX, 'a small multiple');
  return product;
}

/** to_digits: the bias makes an operand positive, and the top digit holds what is left. */
function operandDigits({ units, magnitude, bias }: DigitLayout): bigint[] {
  const top = units.length - 1;
  const carry = (magnitude * LOOSE_LIMB) / RADIX + 2n;
  ensureBelow(magnitude * LOOSE_LIMB + RADIX + carry, powerOfTwo(63), 'a limb of an operand');
  const reach = magnitude * units[top] + carry;
  ensureBelow(reach, bias[top], 'a negative operand');
  ensureBelow(reach + bias[top], RADIX, 'the top digit');
  return units.map((_, k) => (k < top ? RADIX - 1n : reach + bias[top]));
}

/** The columns of the sum of a[i] b[j], each in column `place(i, j)` and the next. */
function columnsOf(a: bigint[], b: bigint[], place: (i: number, j: number) => number): bigint[] {
  const columns = range(place(a.length - 1, b.length - 1) + 2).map(() => 0n);
  for (const [i, left] of a.entries()) {
    for (const [j, right] of b.entries()) {
      columns[place(i, j)] += lowHalf(left * right);
      columns[place(i, j) + 1] += highHalf(left * right);
    }
  }
  return columns;
}

/** reduce_columns in fold.h: the limbs, and then the limb above them. */
function folded({ units, fold }: DigitLayout, columns: bigint[]): bigint[] {
  const limbs = [...columns.slice(0, units.length), 0n];
  ensureBelow(fold, RADIX, 'the fold');
  for (const [k, upper] of columns.slice(units.length).entries()) {
    limbs[k] += lowHalf(lowHalf(upper) * fold);
    limbs[k + 1] += highHalf(lowHalf(upper) * fold) + times(upper / RADIX, fold);
  }
  return limbs;
}

/** The same in montgomery.h. */
function divided({ units, reducingLimbs }: DigitLayout, given: bigint[]): bigint[] {
  const columns = [...given];
  const count = columns.length - units.length;
  for (const n of range(count)) {
    ensureBelow(columns[n], LOOSE_LIMB, 'a column');
    for (const [k, limb] of reducingLimbs.entries()) {
      columns[n + k] += lowHalf((RADIX - 1n) * limb);
      columns[n + k + 1] += highHalf((RADIX - 1n) * limb);
    }
    columns[n + 1] += columns[n] / RADIX + 1n;
  }
  return [...columns.slice(count), 0n];
}

const reduced = (layout: DigitLayout, columns: bigint[]): bigint[] =>
  (layout.shape === 'fold' ? folded : divided)(layout, columns);

/** wrap_top, on limbs and the limb above them. */
function wrapped({ lead, leadShift, wrap }: DigitLayout, limbs: bigint[]): bigint[] {
  const [top, beyond] = limbs.slice(-2);
  const whole = top + beyond * RADIX;
  const coarse = whole >> BigInt(leadShift);
  const isExact = isPowerOfTwo(lead);
  ensureBelow(coarse, isExact ? LOOSE_LIMB : RADIX, 'a quotient');
  // The estimate drops the bits below the shift, and the fraction of the reciprocal.
  const shortfall = isExact ? 0n : powerOfTwo(leadShift) + highHalf(coarse * lead) + 1n;
  return [...wrap.map((limb, k) => limbs[k] + times(whole / lead, limb)), lead + shortfall, 0n];
}

function checkMagnitudeOne({ units }: DigitLayout, limbs: bigint[]): void {
  for (const [k, limb] of limbs.entries()) {
    ensureBelow(limb, (units[k] ?? 0n) + 1n, 'a result');
  }
}

/** What the C assumes about signs, which bounds on magnitudes cannot show. */
function checkSigns({ shape, reducingLimbs, wrap }: DigitLayout): void {
  const factors = [
    ...(shape === 'montgomery' ? reducingLimbs : []),
    ...wrap.filter((limb) => !isPowerOfTwo(abs(limb))),
  ];
  if (factors.some((factor) => factor < 0n)) {
    throw new Error('kernel/ifma cannot reduce by a prime with these negative limbs');
  }
}

/** Returns the layout, or throws if it could overflow. */
export function provedDigits(layout: DigitLayout): DigitLayout {
  const { p, shape, wrapsProducts } = layout;
  checkSigns(layout);
  const digits = operandDigits(layout);
  const columns = columnsOf(digits, digits, (i, j) => i + j);
  const product = reduced(layout, columns);
  checkMagnitudeOne(layout, wrapsProducts ? wrapped(layout, product) : product);
  const scaled = (factor: bigint): bigint[] =>
    wrapped(
      layout,
      columnsOf(digits, [factor], (i) => i),
    );
  checkMagnitudeOne(layout, scaled(servesLines(layout) ? CONTRACT.scaleFactor : 1n));
  if (servesLines(layout)) {
    // With an odd number of limbs, a multiplier has one more row: a multiple of p.
    const rows = columnsOf([...digits, RADIX - 1n], digits, (_, j) => j);
    checkMagnitudeOne(layout, wrapped(layout, reduced(layout, rows)));
  }
  // Montgomery's product of an operand below R and a constant below p is below 2p as it is.
  if (shape === 'fold') {
    ensureBelow(weigh(scaled(1n), layout.offsets), 2n * p, 'an element to unpack');
  }
  return layout;
}

export const servesLines = ({ p, wrap }: DigitLayout): boolean =>
  !isBaseOfExtension(bitLength(p)) && wrap.slice(1).every((limb) => limb === 0n);

/** Any other prime, such as P-384's, costs so much to reduce by that doubles are faster. */
export const suitsDigits = (p: bigint): boolean =>
  foldOf(p) !== undefined || (p + 1n) % RADIX === 0n;

/** For a prime that suits digits. */
export function digitLanesLayout(p: bigint): DigitLayout {
  const limbs = Math.ceil((bitLength(p) + 4) / DIGIT_BITS);
  const offsets = range(limbs + 1).map((k) => DIGIT_BITS * k);
  const primeLimbs = balancedDigits(p, offsets);
  const lead = primeLimbs[limbs - 1];
  const leadShift = bitLength(lead) - (isPowerOfTwo(lead) ? 1 : 10);
  const magnitude =
    CONTRACT.operandMagnitude * (isBaseOfExtension(bitLength(p)) ? KARATSUBA_PRODUCTS : 1n);
  const topUnit = lead + max(lead / 64n, 64n);
  const reach = magnitude * (topUnit + LOOSE_LIMB / RADIX) + 2n;
  const layout = {
    p,
    shape: foldOf(p) === undefined ? ('montgomery' as const) : ('fold' as const),
    offsets,
    lead,
    wrap: primeLimbs.slice(0, -1).map((limb) => -limb),
    leadShift,
    leadReciprocal: powerOfTwo(DIGIT_BITS + leadShift) / lead,
    fold: powerOfTwo(offsets[limbs]) % p,
    reducingLimbs: balancedDigits(p + 1n, offsets),
    units: range(limbs).map((k) => (k < limbs - 1 ? LOOSE_LIMB : topUnit)),
    magnitude,
    bias: balancedDigits((reach / lead + 1n) * p, offsets),
  };
  return firstSafe(
    [false, true].map((wrapsProducts) => () => provedDigits({ ...layout, wrapsProducts })),
  );
}
