// Shares the pool and the event loop among all the Async calls of one JavaScript thread.
import { nextTurn } from '#next-turn';

/** Lets a few tasks run at once, in the order that they came. */
export class Gate {
  private running = 0;
  private readonly waiting: (() => void)[] = [];

  async run<T>(width: number, task: () => Promise<T>): Promise<T> {
    if (this.running < width) {
      this.running++;
    } else {
      await new Promise<void>((admit) => this.waiting.push(admit));
    }
    try {
      return await task();
    } finally {
      const next = this.waiting.shift();
      this.running -= next === undefined ? 1 : 0;
      next?.();
    }
  }
}

const mainThread = /* @__PURE__ */ new Gate();

/** Runs a slice of work in a turn of the event loop that no other slice shares. */
export const inOwnTurn = <T>(work: () => T): Promise<T> =>
  mainThread.run(1, () => nextTurn().then(work));
