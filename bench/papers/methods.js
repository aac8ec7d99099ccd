// The lab's multiplications as things to time and count.
import { getCurve } from 'xline';
import { countOperations, multiply } from 'xline/lab';
import { cycle } from '../subjects.js';
import { timeTogether } from '../timing.js';

/** A scalar of 251 bits at most, which is below the order of every curve here. */
const randomScalar = () =>
  BigInt(`0x${Buffer.from(crypto.getRandomValues(new Uint8Array(32))).toString('hex')}`) >> 5n;

/**
 * Microseconds for each method, by name. Enough scalars take turns to defeat the branch predictor.
 * @param {string} curve
 * @param {string[]} methods
 * @returns {Record<string, number>}
 */
export function timeMethods(curve, methods) {
  const scalar = cycle(randomScalar, 1024);
  const point = getCurve(curve).keygen().publicKey;
  const subjects = methods.map((method) => ({
    run: (i) => multiply(curve, scalar(i), point, method),
  }));
  return Object.fromEntries(timeTogether(subjects).map((time, i) => [methods[i], time]));
}

/**
 * The mean doublings, additions and combined steps.
 * @param {string} curve
 * @param {string} method
 */
export function meanCounts(curve, method, samples = 2000) {
  const counts = Array.from({ length: samples }, () =>
    countOperations(curve, randomScalar(), method),
  );
  return ['dbl', 'add', 'dblAdd'].map((name) =>
    (counts.reduce((sum, each) => sum + each[name], 0) / samples).toFixed(1),
  );
}
