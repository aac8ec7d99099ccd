// The sweep's three checks. Each compares times with the times that they should not pass.

import { fieldBits, rowNamed } from '../params.js';
import { BATCH_OF } from '../subjects.js';
import { median } from '../timing.js';
import { caseName, LONG_MESSAGE, parseCase, SODIUM_OPERATION } from './cases.js';

/** @typedef {import('./store.js').Result} Result */

/**
 * @typedef {object} Check
 * @property {number} tolerance the highest ratio that is not a finding
 * @property {(name: string, result: Result, all: Result[]) => number | undefined} yardstick
 */

/** Siblings share a family and a number of 64-bit words. @param {string} curve */
const kinOf = (curve) => `${rowNamed(curve).family} ${Math.ceil(fieldBits(curve) / 64)}`;

/** @type {Check} */
export const SIBLINGS = {
  tolerance: 1.25,
  yardstick(name, { place, curve }, all) {
    const times = all
      .filter((other) => other.place === place && other.curve !== curve && name in other.times)
      .filter((other) => kinOf(other.curve) === kinOf(curve))
      .map((other) => other.times[name]);
    return times.length > 0 ? median(times) : undefined;
  },
};

/** @type {Check} */
export const BATCHES = {
  tolerance: 1.05,
  yardstick(name, { times }) {
    const { operation } = parseCase(name);
    const single = Object.keys(BATCH_OF).find((each) => BATCH_OF[each] === operation);
    return single && (times[single] ?? times[caseName(single, 64)]);
  },
};

/** @type {Check} */
const LONG_MESSAGES = {
  tolerance: 1,
  yardstick(name, { sodium }) {
    const { operation, size } = parseCase(name);
    return size === LONG_MESSAGE ? sodium[SODIUM_OPERATION[operation]] : undefined;
  },
};

export const CHECKS = {
  'slower than its siblings': SIBLINGS,
  'batch slower than single calls': BATCHES,
  '1 MiB slower than sodium': LONG_MESSAGES,
};

/**
 * Every comparison that the check can make, worst first.
 * @param {Check} check @param {Result[]} results
 */
export function compare({ tolerance, yardstick }, results) {
  const comparisons = results.flatMap((result) =>
    Object.entries(result.times).map(([name, time]) => {
      const against = yardstick(name, result, results);
      const ratio = time / against;
      const { place, curve } = result;
      return { place, curve, name, time, against, ratio, isFinding: ratio > tolerance };
    }),
  );
  return comparisons.filter((each) => each.against).sort((a, b) => b.ratio - a.ratio);
}
