// Every time is the fastest of many short rounds, since a busy machine can only add to it.

/** Long enough for a browser's clock, which may tick only every 20 µs. */
const SHORTEST_ROUND_MILLISECONDS = 1.5;
const WARM_UP_MILLISECONDS = 60;

/**
 * A thing to time. `run(i)` is one call on input i, which handles `items` items.
 * @typedef {{ run: (index: number) => unknown, items?: number }} Subject
 */

/** Keeps the best round of one subject. */
class Timer {
  microsecondsPerItem = Infinity;
  #calls = 1;
  #nextInput = 0;
  #subject;

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
  }

  #millisecondsForCalls() {
    const { run } = this.#subject;
    const [first, end] = [this.#nextInput, this.#nextInput + this.#calls];
    this.#nextInput = end;
    const start = performance.now();
    for (let index = first; index < end; index++) {
      run(index);
    }
    return performance.now() - start;
  }

  round() {
    let elapsed = this.#millisecondsForCalls();
    while (elapsed < SHORTEST_ROUND_MILLISECONDS) {
      this.#calls = Math.ceil(1.5 * this.#calls);
      elapsed = this.#millisecondsForCalls();
    }
    const items = this.#calls * (this.#subject.items ?? 1);
    this.microsecondsPerItem = Math.min(this.microsecondsPerItem, (1000 * elapsed) / items);
  }

  /** @param {number} milliseconds */
  roundsFor(milliseconds) {
    const end = performance.now() + milliseconds;
    do {
      this.round();
    } while (performance.now() < end);
    return this;
  }
}

/**
 * Microseconds per item, from the rounds that fit in that time. A long subject runs once.
 * @param {Subject} subject @param {number} milliseconds
 */
export const timeFor = (subject, milliseconds) =>
  new Timer(subject).roundsFor(milliseconds).microsecondsPerItem;

/**
 * Microseconds per item for each subject of each group, and '' for a missing subject. The subjects
 * of a group take turns, so that a busy moment favours none of them. Each pass visits every group,
 * so that a busy spell of seconds spoils only some of a group's rounds.
 * @param {(Subject | undefined)[][]} groups
 * @param {{ passes: number, rounds: number }} effort the rounds are those of one pass
 */
export function timeInPasses(groups, { passes, rounds }) {
  const timerGroups = groups.map((group) => group.map((subject) => subject && new Timer(subject)));
  for (let pass = 0; pass < passes; pass++) {
    for (const group of timerGroups) {
      const timers = group.filter(Boolean);
      for (const timer of pass === 0 ? timers : []) {
        timer.roundsFor(WARM_UP_MILLISECONDS);
      }
      for (let turn = 0; turn < rounds * timers.length; turn++) {
        timers[turn % timers.length].round();
      }
    }
  }
  return timerGroups.map((group) => group.map((timer) => timer?.microsecondsPerItem ?? ''));
}

/** One group alone. @param {Subject[]} subjects @returns {number[]} */
export const timeTogether = (subjects, rounds = 60) =>
  timeInPasses([subjects], { passes: 1, rounds })[0];

/**
 * Lowers each time in `best` to the one in `times`, where that is lower or new.
 * @param {Record<string, number>} best @param {Record<string, number>} times
 */
export function keepFastest(best, times) {
  for (const [name, time] of Object.entries(times)) {
    best[name] = Math.min(best[name] ?? Infinity, time);
  }
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
