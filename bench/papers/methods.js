// The lab's multiplications as things to time and count.
import { randomBytes } from 'node:crypto';
import { countOperations, methods, multiply, multiplyAdd } from 'xline/lab';
import { rowNamed } from '../params.js';
import { curveNamed, cycle } from '../subjects.js';
import { timeTogether } from '../timing.js';

/** Enough to defeat the branch predictor. */
const SCALARS = 1024;

/** From 1 to limit - 1. @param {bigint} limit */
export const randomBelow = (limit) =>
  1n + (BigInt(`0x${randomBytes(80).toString('hex')}`) % (limit - 1n));

/** @param {string} curve */
const randomScalar = (curve) => randomBelow(BigInt(rowNamed(curve).order));

/**
 * @param {string} curve @param {string} method
 * @param {Uint8Array} [point] the generator by default, which needs no decoding
 * @returns {import('../timing.js').Subject}
 */
export function methodSubject(curve, method, point) {
  const scalar = cycle(() => randomScalar(curve), SCALARS);
  const { operation } = methods(curve).find(({ name }) => name === method);
  return operation === 'multiplyAdd'
    ? { run: (i) => multiplyAdd(curve, scalar(i), scalar(i + 1), point, method) }
    : { run: (i) => multiply(curve, scalar(i), point, method) };
}

/**
 * Microseconds for each method on a public key, by name.
 * @param {string} curve
 * @param {string[]} names
 * @returns {Record<string, number>}
 */
export function timeMethods(curve, names) {
  const point = curveNamed(curve).keygen().publicKey;
  const times = timeTogether(
    names.map((name) => methodSubject(curve, name, point)),
    150,
  );
  return Object.fromEntries(times.map((time, i) => [names[i], time]));
}

/**
 * The mean doublings, additions and combined steps.
 * @param {string} curve
 * @param {string} method
 */
export function meanCounts(curve, method, samples = 2000) {
  const counts = Array.from({ length: samples }, () =>
    countOperations(curve, randomScalar(curve), method),
  );
  return ['dbl', 'add', 'dblAdd'].map((name) =>
    (counts.reduce((sum, each) => sum + each[name], 0) / samples).toFixed(1),
  );
}
