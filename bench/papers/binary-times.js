// The measurements behind halving.js, on the engine and kernel that the environment chooses.
import { binaryField, methods } from 'xline/lab';
import { fieldBits } from '../params.js';
import { curveNamed, cycle, subjectsOf } from '../subjects.js';
import { timeTogether } from '../timing.js';
import { methodSubject, randomBelow } from './methods.js';

const ROUNDS = 50;

/**
 * Microseconds for each of the lab's methods or chain steps, by name.
 * @param {string} curve @param {string[]} names
 * @returns {Record<string, number>}
 */
export function timeLab(curve, names) {
  const field = binaryField(curve);
  const element = cycle(() => randomBelow(1n << BigInt(fieldBits(curve))));
  const point = curveNamed(curve).keygen().publicKey;
  const isMethod = (name) => methods(curve).some((method) => method.name === name);
  const chained = (step) => ({
    run: (i) => field.chain(step, element(i), element(i + 1)),
    items: field.chainLength,
  });
  const subjects = names.map((name) =>
    isMethod(name) ? methodSubject(curve, name, point) : chained(name),
  );
  // One call with a single step shows what a chain's call costs, which is then taken off.
  const oneStep = { run: (i) => field.trace(element(i)), items: field.chainLength };
  const [overhead, ...times] = timeTogether([oneStep, ...subjects], ROUNDS);
  return Object.fromEntries(
    names.map((name, i) => [name, isMethod(name) ? times[i] : times[i] - overhead]),
  );
}

/** Microseconds for operations of the public API. @param {[curve: string, operation: string][]} cases */
export const timeApi = (cases) =>
  timeTogether(
    cases.map(([curve, operation]) => subjectsOf(curveNamed(curve))[operation]()),
    3 * ROUNDS,
  );
