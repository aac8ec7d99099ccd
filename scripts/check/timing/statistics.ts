// Welch's t-test on cropped timings, after Reparaz, Balasch and Verbauwhede,
// "Dude, is my code constant time?" (2017).

/** The shares of the samples that are kept. Interrupts make a long tail that would hide a leak. */
const CROPS = [0.5, 0.75, 0.9, 0.98];
const FEWEST_SAMPLES = 30;

/** How one class of samples differs from another. Positive means slower. */
export interface Difference {
  t: number;
  /** The difference of the means, in the unit of the samples. */
  gap: number;
}

export const NO_DIFFERENCE: Difference = { t: 0, gap: 0 };

/** @param share from 0 up to but not including 1 */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)];
}

function moments(values: number[]): { mean: number; varianceOfMean: number } {
  const count = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, varianceOfMean: squares / (count - 1) / count };
}

function welch(first: number[], second: number[]): Difference {
  if (Math.min(first.length, second.length) < FEWEST_SAMPLES) {
    return NO_DIFFERENCE;
  }
  const [a, b] = [moments(first), moments(second)];
  const gap = a.mean - b.mean;
  // A coarse clock can make every kept sample equal.
  return gap === 0
    ? NO_DIFFERENCE
    : { t: gap / Math.sqrt(a.varianceOfMean + b.varianceOfMean), gap };
}

export const strongest = <T extends Difference>(differences: T[]): T =>
  differences.reduce((best, next) => (Math.abs(next.t) > Math.abs(best.t) ? next : best));

/** The most significant difference over all crops. Both classes are cut at the same value. */
export function compare(fixed: number[], random: number[]): Difference {
  const pooled = fixed.concat(random);
  return strongest(
    CROPS.map((share) => {
      const limit = quantile(pooled, share);
      const isKept = (value: number): boolean => value <= limit;
      return welch(fixed.filter(isKept), random.filter(isKept));
    }),
  );
}
