// The part of the browser benchmark that runs in the page.
import { curveNamed, subjectsOf } from '../subjects.js';
import { timeFor, timeTogether } from '../timing.js';
import { peerSubject } from './peers.js';

const BASIC_OPERATIONS = ['keygen', 'getSharedSecret', 'sign', 'verify'];
/** The sweep times these. */
const MINOR_OPERATIONS = /^(isValid|create|utils)|getRepresentative/;
const BATCH_SIZE = 64;
const WARM_UP_MILLISECONDS = 150;
const AWAITED_CALLS_IN_ROUND = 16;

const subjectsFor = (name) => subjectsOf(curveNamed(name), { batchSize: BATCH_SIZE });

/** Like timeTogether, for a call that returns a promise. Each call waits for the one before. */
async function timeAwaited({ run }, rounds) {
  let best = Infinity;
  for (let round = 0, index = 0; round < rounds; round++) {
    const start = performance.now();
    for (let call = 0; call < AWAITED_CALLS_IN_ROUND; call++) {
      await run(index++);
    }
    best = Math.min(best, (1000 * (performance.now() - start)) / AWAITED_CALLS_IN_ROUND);
  }
  return best;
}

/** @param {string} curve */
export const operationsOf = (curve) =>
  Object.keys(subjectsFor(curve)).filter((operation) => !MINOR_OPERATIONS.test(operation));

/**
 * An engine optimises hot wasm on another thread, and only then swaps it in. This makes it hot.
 * @param {string} curve @param {string} operation
 */
export const warmUp = (curve, operation) =>
  timeFor(subjectsFor(curve)[operation](), WARM_UP_MILLISECONDS);

/**
 * Microseconds per item, by library. Peers appear beside the basic operations only.
 * @param {string} curve @param {string} operation @param {string[]} peers @param {number} rounds
 */
export async function timeOperation(curve, operation, peers, rounds) {
  const times = {};
  const together = new Map([['xline', subjectsFor(curve)[operation]()]]);
  for (const peer of BASIC_OPERATIONS.includes(operation) ? peers : []) {
    const subject = await peerSubject(peer, curve, operation);
    if (subject?.isAsync) {
      times[peer] = await timeAwaited(subject, rounds);
    } else if (subject) {
      together.set(peer, subject);
    }
  }
  const best = timeTogether([...together.values()], rounds);
  for (const [index, name] of [...together.keys()].entries()) {
    times[name] = best[index];
  }
  return times;
}
