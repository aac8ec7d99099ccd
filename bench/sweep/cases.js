// What the sweep times on one curve. This file also runs in a page.
import { BATCH_OF, curveNamed, subjectsOf } from '../subjects.js';
import { timeFor } from '../timing.js';

export const LONG_MESSAGE = 2 ** 20;
export const LARGEST_BATCH = 10_000;
const MESSAGE_SIZES = [0, 64, LONG_MESSAGE];
const BATCH_SIZES = [1, 16, 256, LARGEST_BATCH];

/** Each operation that takes a message, and sodium's counterpart. */
export const SODIUM_OPERATION = {
  sign: 'sign',
  'signer.sign': 'sign',
  verify: 'verify',
  'verifier.verify': 'verify',
};

const MILLISECONDS_PER_CASE = 10;

/**
 * A case is an operation and, if it has one, the size of its message or batch: "sign 64".
 * @param {string} operation @param {number} size
 */
export const caseName = (operation, size) => `${operation} ${size}`;

/** @param {string} name */
export function parseCase(name) {
  const [operation, size] = name.split(' ');
  return { operation, size: size && Number(size) };
}

/** @param {string} operation */
const isBatch = (operation) => Object.values(BATCH_OF).includes(operation);

/** @param {string} curve @returns {string[]} */
export const casesOf = (curve) =>
  Object.keys(subjectsOf(curveNamed(curve))).flatMap((operation) => {
    if (operation in SODIUM_OPERATION) {
      return MESSAGE_SIZES.map((size) => caseName(operation, size));
    }
    return isBatch(operation) ? BATCH_SIZES.map((size) => caseName(operation, size)) : [operation];
  });

/**
 * Microseconds per item, by case.
 * @param {string} curve @param {'native' | 'wasm'} engine @param {string[]} cases
 * @returns {Record<string, number>}
 */
export function timeCases(curve, engine, cases) {
  function time(name) {
    const { operation, size } = parseCase(name);
    const sizes = isBatch(operation) ? { batchSize: size } : { messageBytes: size };
    const subject = subjectsOf(curveNamed(curve).withEngine(engine), sizes)[operation]();
    return timeFor(subject, MILLISECONDS_PER_CASE);
  }
  return Object.fromEntries(cases.map((name) => [name, time(name)]));
}

/**
 * Microseconds for sodium to sign and to verify the long message.
 * @param {(operation: string, messageBytes: number) => any} subjectOf may give a promise
 */
export async function timeSodiumWith(subjectOf) {
  const time = async (operation) =>
    timeFor(await subjectOf(operation, LONG_MESSAGE), 10 * MILLISECONDS_PER_CASE);
  return { sign: await time('sign'), verify: await time('verify') };
}
