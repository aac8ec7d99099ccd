// How a layout is proved: each bound is asserted, and the first layout that passes them all wins.

export class OverflowError extends Error {}

export function ensureBelow(value: bigint, limit: bigint, what: string): void {
  if (value >= limit) {
    throw new OverflowError(`${what} could overflow`);
  }
}

/** The first candidate whose worst case fits. */
export function firstSafe<T>(candidates: (() => T)[]): T {
  let failure: unknown;
  for (const candidate of candidates) {
    try {
      return candidate();
    } catch (error) {
      if (!(error instanceof OverflowError)) {
        throw error;
      }
      failure = error;
    }
  }
  throw failure;
}

export const isSafe = (proof: () => void): boolean =>
  firstSafe([
    () => {
      proof();
      return true;
    },
    () => false,
  ]);
