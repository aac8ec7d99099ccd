// How native/kernel/avx2 writes a prime in limbs of doubles, before any bound is proved.
import { foldsWords } from '../adx/field.ts';
import { wordCount } from '../emit/c.ts';
import { abs, balancedDigits, bitLength, powerOfTwo, range } from '../math/integers.ts';
import { spreadOffsets } from './shape.ts';

export type FloatShape = 'early_fold' | 'late_fold' | 'montgomery';

/** A nonzero limb of a constant, in units of its own weight. */
export interface SparseTerm {
  limb: number;
  digit: bigint;
}

export interface FloatForm {
  shape: FloatShape;
  offsets: number[];
  /** How many units of each limb make one of the next. */
  steps: bigint[];
  /** p is this many units of the top limb, less the wrap terms. */
  lead: bigint;
  wrapTerms: SparseTerm[];
  /** What a late reduction multiplies the removed half by. */
  reducingTerms: SparseTerm[];
}

const sparseTerms = (digits: bigint[]): SparseTerm[] =>
  digits.map((digit, limb) => ({ limb, digit })).filter(({ digit }) => digit !== 0n);

/** A digit of 1 joins the one below it, which saves a term in every column. */
function merged(digits: bigint[], steps: bigint[]): bigint[] {
  const result = [...digits];
  for (const k of range(digits.length - 1)) {
    if (result[k] !== 0n && abs(result[k + 1]) === 1n) {
      result[k] += result[k + 1] * steps[k];
      result[k + 1] = 0n;
    }
  }
  return result;
}

/** Undefined if the prime does not have that shape. */
export function floatForm(p: bigint, limbs: number, shape: FloatShape): FloatForm | undefined {
  const isMontgomery = shape === 'montgomery';
  const offsets = spreadOffsets(isMontgomery ? 64 * wordCount(p) : bitLength(p), limbs);
  const steps = range(limbs).map((k) => powerOfTwo(offsets[k + 1] - offsets[k]));
  const top = limbs - 1;
  const successor = balancedDigits(p + 1n, offsets);
  const lead = isMontgomery ? successor[top] : steps[top];
  const wrap = balancedDigits((lead << BigInt(offsets[top])) - p, offsets);
  const wrapTerms = sparseTerms(wrap);
  const hasShape = {
    early_fold: wrapTerms.length === 1,
    late_fold: wrap[top] === 0n,
    // The lanes share the form of the words beside them.
    montgomery: successor[0] === 0n && wrap[top] === 0n && !foldsWords(p),
  };
  const reducingTerms = sparseTerms(merged(isMontgomery ? successor : wrap, steps));
  return hasShape[shape] ? { shape, offsets, steps, lead, wrapTerms, reducingTerms } : undefined;
}

/** About how long a product and its carry take, in terms. */
export function formCost({ shape, steps, reducingTerms }: FloatForm): number {
  const perLimb = shape === 'early_fold' ? 3 : 3.5 + reducingTerms.length;
  return steps.length * (steps.length + perLimb);
}
