// xline's operations as things to time, through the public API and with changing keys.
import { getCurve } from 'xline';

/** @typedef {import('./timing.js').Subject} Subject */

export const KEYS = 64;
/** A larger batch repeats its items, since making them takes longer than timing them. */
const MOST_DISTINCT_ITEMS = 256;

/** The batch that stands for many of a single call. */
export const BATCH_OF = {
  keygen: 'batch.keygen',
  getSharedSecret: 'batch.getSharedSecret',
  verify: 'batch.verifyEach',
};

/** The operations that stand for a curve in a table, by heading. */
export const MAIN_OPERATIONS = {
  keygen: 'keygen',
  exchange: 'getSharedSecret',
  sign: 'signer.sign',
  verify: 'verify',
};

/** Any curve, however weak. @param {string} name */
export const curveNamed = (name) => getCurve(name, { minSecurityLevel: 0 });

/** Long messages are few, to spare the memory. @param {number} messageBytes */
export const messageCount = (messageBytes) => (messageBytes > 4096 ? 4 : KEYS);

/** @param {number} length */
export function randomMessage(length) {
  const message = new Uint8Array(length);
  crypto.getRandomValues(message.subarray(0, 65536));
  return message;
}

/** @template T @param {(index: number) => T} make @returns {(index: number) => T} */
export function cycle(make, count = KEYS) {
  const values = Array.from({ length: count }, (_, index) => make(index));
  return (index) => values[index % count];
}

/**
 * Batches to take in turn. Small ones differ, so that the branch predictor cannot learn them.
 * @template T @param {() => T} makeItem @param {number} size @returns {T[][]}
 */
function batchesOf(makeItem, size) {
  const count = Math.ceil(KEYS / size);
  const item = cycle(makeItem, Math.min(count * size, MOST_DISTINCT_ITEMS));
  return Array.from({ length: count }, (_, batch) =>
    Array.from({ length: size }, (_item, index) => item(batch * size + index)),
  );
}

/** @template T @param {T[]} inputs @param {(input: T) => unknown} call @returns {Subject} */
const over = (inputs, call, items = 1) => ({
  run: (index) => call(inputs[index % inputs.length]),
  items,
});

/** @template T @param {() => T} make */
const several = (make, length = KEYS) => Array.from({ length }, () => make());

/** @typedef {Record<string, () => Subject>} Subjects */

/** @param {any} curve @param {number} batchSize @returns {Subjects} */
const keySubjects = (curve, batchSize) => ({
  keygen: () => ({ run: () => curve.keygen() }),
  getPublicKey: () => over(curve.batch.keygen(KEYS), (pair) => curve.getPublicKey(pair.secretKey)),
  isValidPublicKey: () =>
    over(curve.batch.keygen(KEYS), (pair) => curve.isValidPublicKey(pair.publicKey)),
  'batch.keygen': () => ({ run: () => curve.batch.keygen(batchSize), items: batchSize }),
});

/** @param {any} curve @param {number} batchSize @returns {Subjects} */
function exchangeSubjects(curve, batchSize) {
  const strangers = () => ({ ...curve.keygen(), publicKey: curve.keygen().publicKey });
  const asLists = (batch) => ({
    secretKeys: batch.map((keys) => keys.secretKey),
    publicKeys: batch.map((keys) => keys.publicKey),
  });
  return {
    getSharedSecret: () =>
      over(several(strangers), (keys) => curve.getSharedSecret(keys.secretKey, keys.publicKey)),
    'batch.getSharedSecret': () =>
      over(
        batchesOf(strangers, batchSize).map(asLists),
        (lists) => curve.batch.getSharedSecret(lists.secretKeys, lists.publicKeys),
        batchSize,
      ),
  };
}

/** @param {any} curve @returns {Subjects} */
function elligatorSubjects({ elligator }) {
  const hidden = () => several(elligator.keygen);
  return {
    // The number of attempts varies, so a round must be long enough to average it.
    'elligator.keygen': () => ({ run: () => several(elligator.keygen, 512), items: 512 }),
    'elligator.getRepresentative': () =>
      over(hidden(), (pair) => elligator.getRepresentative(pair.secretKey)),
    'elligator.decode': () => over(hidden(), (pair) => elligator.decode(pair.representative)),
  };
}

/** @param {any} curve @param {number} batchSize @param {number} messageBytes @returns {Subjects} */
function signatureSubjects(curve, batchSize, messageBytes) {
  const unsigned = () => ({ ...curve.keygen(), message: randomMessage(messageBytes) });
  const signed = (item = unsigned()) => ({
    ...item,
    signature: curve.sign(item.message, item.secretKey),
  });
  const withSigner = (item = unsigned()) => ({
    ...item,
    signer: curve.createSigner(item.secretKey),
  });
  const withVerifier = (item = signed()) => ({
    ...item,
    verifier: curve.createVerifier(item.publicKey),
  });
  const each = (make, call) => () => over(several(make, messageCount(messageBytes)), call);
  return {
    sign: each(unsigned, (item) => curve.sign(item.message, item.secretKey)),
    createSigner: each(unsigned, (item) => curve.createSigner(item.secretKey).destroy()),
    'signer.sign': each(withSigner, (item) => item.signer.sign(item.message)),
    verify: each(signed, (item) => curve.verify(item.signature, item.message, item.publicKey)),
    createVerifier: each(unsigned, (item) => curve.createVerifier(item.publicKey)),
    'verifier.verify': each(withVerifier, (item) =>
      item.verifier.verify(item.signature, item.message),
    ),
    'batch.verifyEach': () =>
      over(
        batchesOf(() => signed(), batchSize),
        (items) => curve.batch.verifyEach(items),
        batchSize,
      ),
  };
}

/** @param {any} curve @returns {Subjects} */
const conversionSubjects = ({ batch, utils }) => ({
  'utils.toMontgomery': () =>
    over(batch.keygen(KEYS), (pair) => utils.toMontgomery(pair.publicKey)),
  'utils.toMontgomerySecret': () =>
    over(batch.keygen(KEYS), (pair) => utils.toMontgomerySecret(pair.secretKey)),
});

/**
 * Each synchronous operation that the curve has, by name. A subject is set up only when asked for.
 * @param {any} curve
 * @returns {Subjects}
 */
export const subjectsOf = (curve, { messageBytes = 64, batchSize = 256 } = {}) => ({
  ...keySubjects(curve, batchSize),
  ...(curve.getSharedSecret && exchangeSubjects(curve, batchSize)),
  ...(curve.elligator && elligatorSubjects(curve)),
  ...(curve.sign && signatureSubjects(curve, batchSize, messageBytes)),
  ...(curve.utils && conversionSubjects(curve)),
});
