// Small and large messages beside sodium, and batches of several sizes beside single calls.
import { getCurve } from 'xline';
import { peerSubject } from './peers.js';
import { machine, printTable } from './report.js';
import { subjectsOf } from './subjects.js';
import { timeTogether } from './timing.js';

const ENGINES = ['native', 'wasm'];
const BATCH_SIZES = [1, 16, 256, 4096];
const BATCHES = [
  ['x25519', 'keygen', 'keygen'],
  ['x25519', 'getSharedSecret', 'getSharedSecret'],
  ['ed25519', 'verify', 'verifyEach'],
];

function* messageRows() {
  for (const engine of ENGINES) {
    for (const curve of ['ed25519', 'kl2519']) {
      for (const op of ['signer.sign', 'verify']) {
        const ratios = [0, 4096, 2 ** 20].map((messageBytes) => {
          const subject = subjectsOf(getCurve(curve).withEngine(engine), { messageBytes })[op]();
          const [ours, theirs] = timeTogether(
            [subject, peerSubject({ peer: 'sodium', engine, curve, op, messageBytes })],
            15,
          );
          return (theirs / ours).toFixed(2);
        });
        yield [engine, curve, op, ...ratios];
      }
    }
  }
}

function* batchRows() {
  for (const engine of ENGINES) {
    for (const [name, single, batch] of BATCHES) {
      const curve = getCurve(name).withEngine(engine);
      const subjects = BATCH_SIZES.map((batchSize) =>
        subjectsOf(curve, { batchSize })[`batch.${batch}`](),
      );
      yield [engine, name, batch, ...timeTogether([subjectsOf(curve)[single](), ...subjects], 5)];
    }
  }
}

const labels = { engine: 6, curve: 7, operation: 15 };
console.log(`${machine()}. Speed-up over sodium, by message length:\n`);
printTable({ ...labels, empty: 5, '4 KiB': 5, '1 MiB': 5 }, messageRows());
console.log('\nMicroseconds per item, by batch size:\n');
printTable(
  { ...labels, single: 6, ...Object.fromEntries(BATCH_SIZES.map((size) => [`of ${size}`, 7])) },
  batchRows(),
);
