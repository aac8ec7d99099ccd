// Bounds on the sums of native/kernel/avx2: a column on its rounder, and what a carry passes on.
// A bound on a limb or a column is in units of its own weight. A step is the next limb's weight.
import { abs, bitLength, powerOfTwo, sum } from '../math/integers.ts';
import type { FloatForm } from './float-form.ts';
import { ensureBelow } from './proof.ts';

/** Integers up to this are exact in a double. */
export const EXACT = powerOfTwo(53);
/** From this many steps up, every double is a whole number of steps. */
export const WHOLE = powerOfTwo(52);
/** What a carry's rounder has above that, and as much again until its exponent changes. */
export const ROUNDER_STEPS = powerOfTwo(51);

export interface FloatLimbs extends FloatForm {
  /** The bound on each carried limb. */
  units: bigint[];
  /** What the columns of each limb's weight are summed on, in steps. */
  rounders: bigint[];
  /** The columns of an early fold that pass up the whole steps of what they kept. */
  settled: boolean[];
}

/** What a column leaves in its own limb, and how many steps it passes up. */
export interface ColumnBounds {
  kept: bigint;
  passed: bigint;
}

/** What one addition rounds away, once a sum is `rise` steps above the rounder of limb k. */
export const roundingAt = ({ steps, rounders }: FloatLimbs, k: number, rise: bigint): bigint =>
  (steps[k] << BigInt(bitLength(rounders[k] + rise) - bitLength(WHOLE))) / 2n;

/** For terms in any order, so the largest go first. */
export function sumColumn(layout: FloatLimbs, k: number, terms: bigint[]): ColumnBounds {
  const step = layout.steps[k];
  let partial = 0n;
  let kept = 0n;
  for (const term of terms.toSorted((a, b) => Number(b - a))) {
    partial += term;
    kept += roundingAt(layout, k, (partial + kept) / step);
  }
  const passed = (partial + kept) / step;
  ensureBelow(kept, EXACT, 'what a column keeps');
  ensureBelow(2n * passed, EXACT, 'the change in a column');
  return { kept, passed };
}

/** A sum may rise past a power of two, which only rounds more away. It must not fall below WHOLE. */
export function checkRounder({ rounders }: FloatLimbs, k: number, passed: bigint): void {
  ensureBelow(passed, rounders[k % rounders.length] - WHOLE, 'a column on its rounder');
}

/** The top limb passes up multiples of p, and the others multiples of the next weight. */
export const divisor = ({ steps, lead }: FloatForm, k: number): bigint =>
  k === steps.length - 1 ? lead : steps[k];

/** What comes round to limb k when the top limb passes up `quotient`. */
export const wrapped = ({ wrapTerms }: FloatForm, k: number, quotient: bigint): bigint =>
  quotient * sum(wrapTerms.filter(({ limb }) => limb === k).map(({ digit }) => abs(digit)));

/** What pass_upward adds to each limb. */
export const entering = (form: FloatForm, passed: bigint[]): bigint[] =>
  passed.map((_, k) => (passed[k - 1] ?? 0n) + wrapped(form, k, passed[passed.length - 1]));
