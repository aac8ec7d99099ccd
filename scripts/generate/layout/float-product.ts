// Bounds on a product of native/kernel/avx2, and the rounders that its columns need.
import { abs, max, range } from '../math/integers.ts';
import {
  type ColumnBounds,
  checkRounder,
  EXACT,
  entering,
  type FloatLimbs,
  ROUNDER_STEPS,
  roundingAt,
  sumColumn,
  WHOLE,
  wrapped,
} from './float-sums.ts';
import { ensureBelow } from './proof.ts';
import { CONTRACT } from './shape.ts';

/** Rounders are multiples of this, so that they are short to write. */
const ROUNDER_GRAIN = ROUNDER_STEPS / 32n;

interface Product {
  columns: ColumnBounds[];
  limbs: bigint[];
}

/** By how many bits the weights of limbs i and j together pass that of their column. */
function slack(offsets: number[], i: number, j: number): bigint {
  const limbs = offsets.length - 1;
  const column = offsets[(i + j) % limbs] + (i + j < limbs ? 0 : offsets[limbs]);
  return BigInt(offsets[i] + offsets[j] - column);
}

/** The products of limbs i and n - i, times `factor`. */
function columnTerms({ offsets, units }: FloatLimbs, n: number, factor: bigint): bigint[] {
  return units.flatMap((unit, i) =>
    units[n - i] === undefined ? [] : [(factor * unit * units[n - i]) << slack(offsets, i, n - i)],
  );
}

function earlyProduct(layout: FloatLimbs, scale: bigint): Product {
  const { units, settled } = layout;
  const fold = wrapped(layout, 0, 1n);
  const columns = units.map((unit, k) => {
    ensureBelow(scale * unit * fold, EXACT, 'a wrapped operand');
    const { kept, passed } = sumColumn(layout, k, [
      ...columnTerms(layout, k, scale),
      ...columnTerms(layout, k + units.length, scale * fold),
    ]);
    return { kept: settled[k] ? roundingAt(layout, k, passed) : kept, passed };
  });
  const incoming = entering(
    layout,
    columns.map(({ passed }) => passed),
  );
  return { columns, limbs: columns.map(({ kept }, k) => kept + incoming[k]) };
}

/** In the order of kernel/avx2/late_reduction.h. */
function lateProduct(layout: FloatLimbs, scale: bigint): Product {
  const { shape, offsets, steps, reducingTerms } = layout;
  const limbs = steps.length;
  const removedHalf = shape === 'montgomery' ? 0 : limbs;
  const columns: ColumnBounds[] = [];
  const limbAt = (n: number): bigint => {
    const bound = (n < 2 * limbs - 1 ? columns[n].kept : 0n) + (n > 0 ? columns[n - 1].passed : 0n);
    ensureBelow(bound, EXACT, "a product's limb");
    return bound;
  };
  const positions = range(2 * limbs - 1);
  for (const n of shape === 'montgomery' ? positions : positions.toReversed()) {
    const reducing = reducingTerms
      .filter(({ limb }) => n >= limb && n - limb < limbs)
      .map(
        ({ limb, digit }) =>
          (limbAt(removedHalf + n - limb) * abs(digit)) << slack(offsets, limb, n - limb),
      );
    columns[n] = sumColumn(layout, n % limbs, [...columnTerms(layout, n, scale), ...reducing]);
  }
  return { columns, limbs: range(limbs).map((k) => limbAt(limbs - removedHalf + k)) };
}

/** For operands that are sums of m and n carried terms, where m n = `scale`. */
const product = (layout: FloatLimbs, scale: bigint): Product =>
  layout.shape === 'early_fold' ? earlyProduct(layout, scale) : lateProduct(layout, scale);

/**
 * The carry's rounder, or a higher one for a column that could fall too far. That saves a limb on
 * the primes that would just miss it.
 */
export function withRounders(form: Omit<FloatLimbs, 'rounders'>): FloatLimbs {
  const rounders = form.steps.map(() => WHOLE + ROUNDER_STEPS);
  const layout = { ...form, rounders };
  // A higher rounder leaves larger limbs, which a reduction feeds into other columns.
  for (let isStable = false; !isStable;) {
    isStable = true;
    for (const [n, { passed }] of product(layout, CONTRACT.looseTerms).columns.entries()) {
      const needed = WHOLE + (passed / ROUNDER_GRAIN + 1n) * ROUNDER_GRAIN;
      const k = n % rounders.length;
      isStable &&= needed <= rounders[k];
      rounders[k] = max(rounders[k], needed);
    }
  }
  return layout;
}

/** The limbs of a sum of products, which count as `terms` loose terms together. */
export function looseLimbs(layout: FloatLimbs, terms: bigint): bigint[] {
  const sums = range(Number(terms)).map((index) => {
    const scale = BigInt(index + 1);
    const { columns, limbs } = product(layout, scale);
    for (const [n, { passed }] of columns.entries()) {
      checkRounder(layout, n, passed);
    }
    return limbs.map((limb) => (limb * terms + scale - 1n) / scale);
  });
  return layout.units.map((_, k) => sums.map((limbs) => limbs[k]).reduce(max));
}
