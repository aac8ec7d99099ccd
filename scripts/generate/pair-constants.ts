// The constants of native/kernel/simd128/pair*.h. Each is a vector of two equal lanes.
import { braces, defines, double, word } from './emit/c.ts';
import { foldOf } from './layout/shape.ts';
import { conversionShift, type SignedLayout } from './layout/signed.ts';
import { balancedDigits, invert, isPowerOfTwo, powerOfTwo, range } from './math/integers.ts';

/** What keeps a limb positive, so that a logical shift carries it. */
const BIAS = powerOfTwo(63);

const twice = (text: string): string => braces([text, text]);

export const words = (value: bigint): string => twice(word(value));

/** The bits of the double 1.5 * 2^exponent. */
export const bitsOf = (exponent: number): bigint =>
  (BigInt(1023 + exponent) << 52n) | powerOfTwo(51);

/** Each converted operand is scaled by 2^-(52 + shift). */
const rounderExponent = ({ grid, units }: SignedLayout): number =>
  52 + grid - 2 * (52 + conversionShift(units));

/** What pending_high leaves of the rounder in a column of this width. */
const rounderBits = (layout: SignedLayout, width: number): bigint =>
  bitsOf(rounderExponent(layout)) << BigInt(layout.grid - width);

function productConstants(layout: SignedLayout, fold: bigint): string {
  const shift = conversionShift(layout.units);
  const rounding = powerOfTwo(shift) / 2n;
  return braces([
    words((shift > 2 ? BIAS : bitsOf(0) << BigInt(shift)) + rounding),
    words(bitsOf(0) - (BIAS >> BigInt(shift))),
    twice('1.5'),
    words(bitsOf(-shift)),
    twice(double(3n, rounderExponent(layout) - 1)),
    twice(`${fold}`),
  ]);
}

function foldConstants(layout: SignedLayout, fold: bigint): string {
  const { offsets } = layout;
  const count = offsets.length - 1;
  const width = (k: number): number => offsets[k + 1] - offsets[k];
  const widthBelow = (k: number): number => width((k + count - 1) % count);
  const entering = (k: number): bigint => (k === 0 ? fold : 1n);
  const half = (k: number): bigint => powerOfTwo(width(k) - 1);
  const perLimb = (value: (k: number) => bigint): string =>
    braces(range(count).map((k) => words(value(k))));
  return braces([
    perLimb((k) => BIAS + half(k) - rounderBits(layout, widthBelow(k)) * entering(k)),
    perLimb((k) => BIAS + half(k)),
    perLimb((k) => powerOfTwo(width(k)) - 1n),
    perLimb((k) => half(k) + (BIAS >> BigInt(widthBelow(k))) * entering(k)),
  ]);
}

function montgomeryConstants(layout: SignedLayout, p: bigint): string {
  const count = layout.offsets.length - 1;
  const width = layout.offsets[1];
  if (!isPowerOfTwo(invert(-p, powerOfTwo(width)) - 1n)) {
    throw new Error('kernel/simd128 needs -1 / p to be 1 or 1 + 2^s in a limb');
  }
  const top = 2 * count - 1;
  const half = powerOfTwo(width - 1);
  const carriedBias = BIAS >> BigInt(width);
  const centring = balancedDigits(
    -p * powerOfTwo(count * width - 1),
    range(top + 2).map((k) => k * width),
  );
  const bias = (k: number): bigint => {
    const own = k === top ? 0n : BIAS + (k >= count ? half : 0n);
    // The other upper limbs lose the carried bias after their own carry.
    const carried = (k > 0 && k <= count) || k === top ? carriedBias : 0n;
    return centring[k] + own - carried - (k > 0 ? rounderBits(layout, width) : 0n);
  };
  return braces([
    words(powerOfTwo(width) - 1n),
    words(half),
    words(half + carriedBias),
    braces(range(top + 1).map((k) => words(bias(k)))),
  ]);
}

export function pairConstants(layout: SignedLayout, p: bigint): string[] {
  const fold = foldOf(p) ?? 0n;
  return defines({
    CONVERT_SHIFT: conversionShift(layout.units),
    PAIR_CONSTANTS: productConstants(layout, fold),
    PAIR_REDUCTION_CONSTANTS:
      layout.shape === 'fold' ? foldConstants(layout, fold) : montgomeryConstants(layout, p),
  });
}
