// main.js SCENARIO THREADS ROUNDS: runs one scenario and prints its report as JSON.
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { answer } from './work.js';

const LONGEST_LIFE_MILLISECONDS = 23;

const [scenario, ...counts] = process.argv.slice(2);
const [threads, rounds] = counts.map(Number);

const start = (workerData) => new Worker(new URL('worker.js', import.meta.url), { workerData });

const onEachThread = (task) => Promise.all(Array.from({ length: threads }, (_, i) => task(i)));

/** Ends a thread after it has finished some slices: from outside, or from its own callback. */
async function interrupt(slices, exitsItself) {
  const worker = start({ slices, exitsItself });
  if (!exitsItself) {
    worker.once('message', () => worker.terminate());
  }
  await once(worker, 'exit');
}

const scenarios = {
  alone: async () => ({ answer: await answer() }),

  async together() {
    const arrivals = new Int32Array(new SharedArrayBuffer(4));
    const messages = await onEachThread(() => once(start({ arrivals, threads }), 'message'));
    return { answers: messages.flat() };
  },

  // This thread loads the addon last, so until then each round may also unload it.
  async interrupted() {
    const rss = [];
    let ended = 0;
    for (let round = 0; round < rounds; round++) {
      await onEachThread(async (index) => {
        await interrupt(1 + ((round + index) % 7), index % 4 === 3);
        ended++;
      });
      rss.push(process.memoryUsage.rss());
    }
    return { ended, rss, answer: await answer() };
  },

  // Termination lands anywhere: while the addon loads, or inside one of its functions.
  async abrupt() {
    let ended = 0;
    for (let round = 0; round < rounds; round++) {
      await onEachThread(async (index) => {
        const worker = start({});
        await once(worker, 'message');
        await setTimeout((round * threads + index) % LONGEST_LIFE_MILLISECONDS);
        await worker.terminate();
        ended++;
      });
    }
    return { ended };
  },

  async exit() {
    const messages = await onEachThread(() => once(start({ slices: 2 }), 'message'));
    return { busy: messages.length };
  },
};

process.stdout.write(JSON.stringify(await scenarios[scenario]()), () => {
  if (scenario === 'exit') {
    process.exit();
  }
});
