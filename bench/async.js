// The Async calls: their speed-up over one thread, and how long they hold the event loop.
import { ed25519, x25519 } from 'xline';
import { randomMessage } from './subjects.js';
import { publishTable } from './table.js';
import { median } from './timing.js';

/** Runs the call while a timer watches the loop. @param {() => Promise<unknown>} call */
async function watch(call) {
  const start = performance.now();
  const pending = call();
  let last = performance.now();
  const copying = last - start;
  let longest = 0;
  const endTurn = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(endTurn);
  await pending;
  endTurn();
  clearInterval(timer);
  return { total: performance.now() - start, copying, longest };
}

/** @param {number} count */
function inputsOf(count) {
  const pairs = x25519.batch.keygen(count);
  const message = randomMessage(64);
  const sign = ({ secretKey, publicKey }) => ({
    signature: ed25519.sign(message, secretKey),
    message,
    publicKey,
  });
  return [
    [x25519, 'keygen', [count]],
    [
      x25519,
      'getSharedSecret',
      [pairs.map((pair) => pair.secretKey), pairs.map((pair) => pair.publicKey)],
    ],
    [ed25519, 'verifyEach', [ed25519.batch.keygen(count).map(sign)]],
  ];
}

const rows = [];
for (const count of [1000, 100_000]) {
  for (const [curve, name, args] of inputsOf(count)) {
    for (const engine of ['native', 'wasm']) {
      const { batch } = curve.withEngine(engine);
      const rounds = [];
      for (let round = 0; round < (count > 1000 ? 3 : 41); round++) {
        const start = performance.now();
        batch[name](...args);
        const oneThread = performance.now() - start;
        rounds.push({ oneThread, ...(await watch(() => batch[`${name}Async`](...args))) });
      }
      const typical = (figure) => median(rounds.map((round) => round[figure]));
      rows.push([
        engine,
        name,
        `${count}`,
        typical('total'),
        (typical('oneThread') / typical('total')).toFixed(2),
        typical('copying'),
        typical('longest'),
      ]);
    }
  }
}
publishTable({
  id: 'async',
  caption: 'Times are milliseconds, each the median of several runs.',
  columns: ['engine', 'call', 'items', 'total', 'speed-up', 'copying inputs', 'longest turn after'],
  rows,
});
