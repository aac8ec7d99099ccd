const ROUND_MILLISECONDS = 2;
const WARM_UP_MILLISECONDS = 60;

/**
 * A thing to time. `run(i)` is one call on input i, which handles `items` items.
 * @typedef {{ run: (index: number) => unknown, items?: number }} Subject
 */

/** @param {Subject} subject @param {number} first @param {number} calls */
function millisecondsFor({ run }, first, calls) {
  const start = performance.now();
  for (let index = first; index < first + calls; index++) {
    run(index);
  }
  return performance.now() - start;
}

/** Lets the JIT settle, and returns how many calls fill a round. @param {Subject} subject */
function warmUp(subject) {
  let calls = 1;
  for (let spent = 0; spent < WARM_UP_MILLISECONDS; ) {
    const elapsed = millisecondsFor(subject, 0, calls);
    spent += elapsed;
    calls = Math.max(1, Math.min(4 * calls, Math.round((calls * ROUND_MILLISECONDS) / elapsed)));
  }
  return calls;
}

/**
 * Microseconds per item for each subject: the fastest of many short rounds. The subjects take
 * turns, so that a busy moment on the machine does not favour one of them.
 * @param {Subject[]} subjects
 */
export function timeTogether(subjects, rounds = 60) {
  const calls = subjects.map(warmUp);
  const best = subjects.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [i, subject] of subjects.entries()) {
      const elapsed = millisecondsFor(subject, round * calls[i], calls[i]);
      best[i] = Math.min(best[i], (1000 * elapsed) / calls[i] / (subject.items ?? 1));
    }
  }
  return best;
}
