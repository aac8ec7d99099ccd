// xline's operations as things to time, through the public API and with changing keys.

/** @typedef {import('./timing.js').Subject} Subject */

export const KEYS = 64;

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
 * Each operation that the curve has, by name. A subject is set up only when it is asked for.
 * @param {any} curve
 * @returns {Record<string, () => Subject>}
 */
export function subjectsOf(curve, { messageBytes = 64, batchSize = 256 } = {}) {
  const pairs = () => cycle(() => curve.keygen());
  const signed = (count, keyOf = () => curve.keygen()) =>
    Array.from({ length: messageBytes > 4096 ? Math.min(count, 4) : count }, () => {
      const { secretKey, publicKey } = keyOf();
      const message = randomMessage(messageBytes);
      return { secretKey, publicKey, message, signature: curve.sign(message, secretKey) };
    });
  const over = (items, call) => ({ run: (index) => call(items[index % items.length]) });

  const keys = {
    keygen: () => ({ run: () => curve.keygen() }),
    getPublicKey: (pair = pairs()) => ({ run: (i) => curve.getPublicKey(pair(i).secretKey) }),
    'batch.keygen': () => ({ run: () => curve.batch.keygen(batchSize), items: batchSize }),
  };
  const exchange = {
    getSharedSecret: (pair = pairs()) => ({
      run: (i) => curve.getSharedSecret(pair(i).secretKey, pair(i + 1).publicKey),
    }),
    'batch.getSharedSecret': () => {
      const secretKeys = curve.batch.keygen(batchSize).map((pair) => pair.secretKey);
      const publicKeys = curve.batch.keygen(batchSize).map((pair) => pair.publicKey);
      return { run: () => curve.batch.getSharedSecret(secretKeys, publicKeys), items: batchSize };
    },
  };
  const elligator = {
    'elligator.keygen': () => ({
      // The number of attempts varies, so a round must be long enough to average it.
      run: () => Array.from({ length: 512 }, () => curve.elligator.keygen()),
      items: 512,
    }),
    'elligator.decode': (hidden = cycle(() => curve.elligator.keygen())) => ({
      run: (i) => curve.elligator.decode(hidden(i).representative),
    }),
  };
  const signatures = {
    sign: () => over(signed(KEYS), (item) => curve.sign(item.message, item.secretKey)),
    'signer.sign': () =>
      over(
        signed(KEYS).map((item) => ({ ...item, signer: curve.createSigner(item.secretKey) })),
        (item) => item.signer.sign(item.message),
      ),
    verify: () =>
      over(signed(KEYS), (item) => curve.verify(item.signature, item.message, item.publicKey)),
    'verifier.verify': () =>
      over(
        signed(KEYS).map((item) => ({ ...item, verifier: curve.createVerifier(item.publicKey) })),
        (item) => item.verifier.verify(item.signature, item.message),
      ),
    'batch.verifyEach': (items = signed(batchSize)) => ({
      run: () => curve.batch.verifyEach(items),
      items: items.length,
    }),
  };
  return {
    ...keys,
    ...(curve.getSharedSecret && exchange),
    ...(curve.elligator && elligator),
    ...(curve.sign && signatures),
  };
}
