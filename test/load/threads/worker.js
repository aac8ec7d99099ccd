import { parentPort, workerData } from 'node:worker_threads';
import { answer, runBatches, runTinyBatches } from './work.js';

/** Returns when `count` threads have arrived. */
function meet(arrivals, count) {
  Atomics.add(arrivals, 0, 1);
  // Spinning releases the threads closer together than waking them would.
  while (Atomics.load(arrivals, 0) < count) {}
}

const { arrivals, threads, slices, exitsItself } = workerData;
if (arrivals) {
  meet(arrivals, threads);
  parentPort.postMessage(await answer());
} else if (slices === undefined) {
  parentPort.postMessage('starting');
  await runTinyBatches();
} else {
  let finished = 0;
  runBatches(() => {
    if (++finished === slices) {
      parentPort.postMessage('busy');
      if (exitsItself) {
        process.exit();
      }
    }
  });
}
