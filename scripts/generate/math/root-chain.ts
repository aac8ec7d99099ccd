/** Slot i + 1 is slot `base` squared `squarings` times, times slot `factor` unless that is -1. */
export interface PowerStep {
  base: number;
  squarings: number;
  factor: number;
}

/**
 * An addition chain for the exponent of native/field/power.h. These exponents are long runs of
 * ones, so it builds x^(2^k - 1) for the leading run and covers later runs with the same pieces.
 */
export function rootChain(p: bigint): PowerStep[] {
  const exponent = p % 4n === 3n ? (p - 3n) / 4n : (p - 5n) / 8n;
  const runs = exponent.toString(2).match(/1+|0+/g) ?? [];
  const steps: PowerStep[] = [];
  const slotOfRun = new Map([[1, 0]]);

  const longest = Math.max(...runs.filter((run) => run[0] === '1').map((run) => run.length));
  const leading = runs[0]?.length ?? 0;
  let ones = 1;
  const extend = (by: number): void => {
    steps.push({ base: steps.length, squarings: by, factor: slotOfRun.get(by) ?? -1 });
    ones += by;
    slotOfRun.set(ones, steps.length);
  };
  // A short leading run would make poor pieces for a long later one, at little cost in squarings.
  const built = Math.max(leading, Math.min(longest, 31));
  for (const bit of built.toString(2).slice(1)) {
    extend(ones);
    if (bit === '1') {
      extend(1);
    }
  }

  const pieceFor = (length: number): number =>
    Math.max(...[...slotOfRun.keys()].filter((k) => k <= length));
  let base = slotOfRun.get(pieceFor(leading)) ?? 0;
  let zeros = 0;
  for (const run of ['1'.repeat(leading - pieceFor(leading)), ...runs.slice(1)]) {
    zeros += run[0] === '0' ? run.length : 0;
    for (let left = run[0] === '1' ? run.length : 0; left > 0; left -= pieceFor(left)) {
      const piece = pieceFor(left);
      steps.push({ base, squarings: zeros + piece, factor: slotOfRun.get(piece) ?? -1 });
      [base, zeros] = [steps.length, 0];
    }
  }
  return zeros > 0 ? [...steps, { base, squarings: zeros, factor: -1 }] : steps;
}
