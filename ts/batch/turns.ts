// Shares the thread pool and the main thread among all the Async calls in a process.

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

/** A message, unlike a timer, is neither delayed nor throttled in a background tab. */
function nextTurn(): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });
}

const mainThread = /* @__PURE__ */ new Gate();

/** Runs a slice of work in a turn of the event loop that no other slice shares. */
export const inOwnTurn = <T>(work: () => T): Promise<T> =>
  mainThread.run(1, () => nextTurn().then(work));
