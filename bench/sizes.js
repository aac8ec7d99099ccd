// Small and large messages beside sodium, and batches of several sizes beside single calls.
import { peerSubject } from './peers.js';
import { BATCH_OF, curveNamed, subjectsOf } from './subjects.js';
import { publishTable } from './table.js';
import { timeInPasses } from './timing.js';

const ENGINES = ['native', 'wasm'];
const MESSAGE_SIZES = { empty: 0, '4 KiB': 4096, '1 MiB': 2 ** 20 };
const MESSAGE_OPERATIONS = [
  ['ed25519', 'signer.sign'],
  ['ed25519', 'verify'],
  ['kl2519', 'signer.sign'],
  ['kl2519', 'verify'],
];
const BATCH_SIZES = [1, 16, 256, 4096];
const BATCH_OPERATIONS = [
  ['x25519', 'keygen'],
  ['x25519', 'getSharedSecret'],
  ['ed25519', 'verify'],
];
const LABELS = ['engine', 'curve', 'operation'];

/** @typedef {[engine: 'native' | 'wasm', curve: string, operation: string]} Case */

/** @param {string[][]} operations @returns {Case[]} */
const onEachEngine = (operations) =>
  ENGINES.flatMap((engine) => operations.map((each) => [engine, ...each]));

/** Ours and sodium's, for each size in turn. @param {Case} which */
const messageSubjects = ([engine, curve, op]) =>
  Object.values(MESSAGE_SIZES).flatMap((messageBytes) => [
    subjectsOf(curveNamed(curve).withEngine(engine), { messageBytes })[op](),
    peerSubject({ peer: 'sodium', engine, curve, op, messageBytes }),
  ]);

/** @param {number[]} times */
const speedups = (times) =>
  Object.keys(MESSAGE_SIZES).map((_, i) => (times[2 * i + 1] / times[2 * i]).toFixed(2));

/** The single call, then each size of batch. @param {Case} which */
function batchSubjects([engine, name, operation]) {
  const curve = curveNamed(name).withEngine(engine);
  return [
    subjectsOf(curve)[operation](),
    ...BATCH_SIZES.map((batchSize) => subjectsOf(curve, { batchSize })[BATCH_OF[operation]]()),
  ];
}

const messageCases = onEachEngine(MESSAGE_OPERATIONS);
const messageTimes = timeInPasses(messageCases.map(messageSubjects), { passes: 4, rounds: 5 });
publishTable({
  id: 'messages',
  caption: 'Speed-up over sodium, by message length.',
  columns: [...LABELS, ...Object.keys(MESSAGE_SIZES)],
  rows: messageCases.map((labels, i) => [...labels, ...speedups(messageTimes[i])]),
});

const batchCases = onEachEngine(BATCH_OPERATIONS);
const batchTimes = timeInPasses(batchCases.map(batchSubjects), { passes: 4, rounds: 2 });
publishTable({
  id: 'batches',
  caption: 'Microseconds per item, by batch size.',
  columns: [...LABELS, 'single', ...BATCH_SIZES.map((size) => `of ${size}`)],
  rows: batchCases.map((labels, i) => [...labels, ...batchTimes[i]]),
});
