// What the layouts share: the contract's limits, the forms of primes, and limbs with their carries.
import { bitLength, powerOfTwo, range } from '../math/integers.ts';
import { ensureBelow } from './proof.ts';

/** The limits of native/kernel/contract.h. */
export const CONTRACT = {
  operandMagnitude: 4n,
  carryMagnitude: 16n,
  scaleFactor: powerOfTwo(21),
  smallFactor: 512n,
  looseTerms: 4n,
} as const;

/** The c of p = 2^bits - c, if it is small enough to fold by. */
export function foldOf(p: bigint): bigint | undefined {
  const fold = powerOfTwo(bitLength(p)) - p;
  return fold < powerOfTwo(20) ? fold : undefined;
}

/** A prime of two words is the base of GF(p^2), whose lanes run no line. */
export const isBaseOfExtension = (bits: number): boolean => bits <= 128;

/** Where each limb starts, and then where the last one ends. Widths differ by one bit at most. */
export const spreadOffsets = (bits: number, limbs: number): number[] =>
  range(limbs + 1).map((k) => Math.ceil((bits * k) / limbs));

/** What a carry leaves in a limb, and a 64th more for the carry that came in. */
export const withCarryRoom = (kept: bigint): bigint => (kept * 65n) / 64n;

/** The bound on a carried limb, which keeps half its range. */
export const carriedBound = (width: number): bigint => withCarryRoom(powerOfTwo(width - 1));

/** Checks one parallel carry of 64-bit limbs, whose top carry wraps round times the fold. */
export function checkFoldingCarry(
  values: bigint[],
  widths: number[],
  units: bigint[],
  fold: bigint,
): void {
  for (const [k, width] of widths.entries()) {
    const below = (k + widths.length - 1) % widths.length;
    const carry = ((values[below] >> BigInt(widths[below])) + 1n) * (k === 0 ? fold : 1n);
    ensureBelow(values[k] + powerOfTwo(width), powerOfTwo(63), 'a limb before its carry');
    ensureBelow(powerOfTwo(width - 1) + carry, units[k], 'a limb after its carry');
  }
}
