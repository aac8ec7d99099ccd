import { createHash, createPrivateKey, sign as opensslSign } from 'node:crypto';
import { Worker } from 'node:worker_threads';
import { describe, expect, test } from 'vitest';
import { referenceFor } from '../reference/index.js';
import { concat, fromBigEndian, toBigEndian, utf8 } from '../support/bytes.js';
import { errorWithCode, rowNamed, thrownBy } from '../support/curves.js';
import { seeded } from '../support/random.js';
import { isSec1, samplesWith } from '../support/samples.js';

const random = seeded('signatures');
const samples = samplesWith('sign');
const refusal = (call) => expect(thrownBy(call)).toMatchObject(errorWithCode('INVALID_ARGUMENT'));

/** Rewrites the last byte of shared memory until the worker is stopped. */
const SCRIBBLER = `const { workerData: bytes, parentPort } = require('node:worker_threads');
  parentPort.postMessage('ready');
  for (;;) Atomics.xor(bytes, bytes.length - 1, 1);`;

describe.each(samples)('%s', (_, curve) => {
  const { secretKey, publicKey } = curve.keygen();
  const message = utf8('a message');
  const signature = curve.sign(message, secretKey);

  test.each([32767, 32768, 32769, 100_000])('a message of %i bytes', (length) => {
    const long = random.bytes(length);
    const signed = curve.sign(long, secretKey);
    if (curve.family !== 'binary') {
      expect(signed).toEqual(referenceFor(rowNamed(curve.name)).sign(long, secretKey));
    }
    expect(curve.createSigner(secretKey).sign(long)).toEqual(signed);
    const verifier = curve.createVerifier(publicKey);
    expect([curve.verify(signed, long, publicKey), verifier.verify(signed, long)]).toEqual([
      true,
      true,
    ]);
    long[length - 1] ^= 1;
    expect([curve.verify(signed, long, publicKey), verifier.verify(signed, long)]).toEqual([
      false,
      false,
    ]);
  });

  test('a message of 2 GiB is refused at once', () => {
    const huge = new Uint8Array(2 ** 31);
    refusal(() => curve.sign(huge, secretKey));
    refusal(() => curve.verify(signature, huge, publicKey));
  });

  test('a malformed signature or key gives false', () => {
    const variants = (bytes) => [
      bytes.subarray(1),
      concat(bytes, [0]),
      new Uint8Array(0),
      new Uint8Array(bytes.length),
      new Uint8Array(1 << 20),
    ];
    expect(variants(signature).some((bad) => curve.verify(bad, message, publicKey))).toBe(false);
    expect(variants(publicKey).some((bad) => curve.verify(signature, message, bad))).toBe(false);
  });

  test('a misspelt or misplaced option throws', () => {
    for (const options of [
      { contxt: message },
      isSec1(curve) ? { context: message } : { lowS: true },
      message,
      null,
      'der',
    ]) {
      refusal(() => curve.sign(message, secretKey, options));
      refusal(() => curve.verify(signature, message, publicKey, options));
      refusal(() => curve.batch.verifyEach([], options));
    }
    refusal(() => curve.sign(message, secretKey, { zip215: true }));
  });

  test('a signer keeps its own key, ignores its publicKey, and can be destroyed', () => {
    const key = secretKey.slice();
    const signer = curve.createSigner(key);
    key.fill(0);
    signer.publicKey.fill(1);
    expect(signer.sign(message)).toEqual(signature);
    signer.destroy();
    signer.destroy();
    expect(() => signer.sign(message)).toThrow(/destroyed/);
  });

  test('verifiers keep their own keys and tables', () => {
    const key = publicKey.slice();
    const verifiers = [curve.createVerifier(key), curve.createVerifier(curve.keygen().publicKey)];
    key.fill(0);
    expect([0, 1, 0].map((index) => verifiers[index].verify(signature, message))).toEqual([
      true,
      false,
      true,
    ]);
  });

  test('a getter that calls the library cannot disturb the call', () => {
    const options = Object.defineProperty({}, isSec1(curve) ? 'hash' : 'context', {
      enumerable: true,
      get: () => void curve.sign(random.bytes(40_000), curve.keygen().secretKey),
    });
    expect(curve.sign(message, secretKey, options)).toEqual(signature);
    expect(curve.createVerifier(publicKey).verify(signature, message, options)).toBe(true);
  });

  test.skipIf(isSec1(curve))('a context separates signatures, and has at most 255 bytes', () => {
    const context = random.bytes(255);
    const bound = curve.sign(message, secretKey, { context });
    expect([
      curve.verify(bound, message, publicKey, { context }),
      curve.verify(bound, message, publicKey),
    ]).toEqual([true, false]);
    expect(curve.sign(message, secretKey, { context: new Uint8Array(0) })).toEqual(signature);
    refusal(() => curve.sign(message, secretKey, { context: random.bytes(256) }));
    expect(() => curve.sign(message, secretKey, { context: 'text' })).toThrow(TypeError);
  });

  test.skipIf(isSec1(curve))(
    'a message that changes during signing never reuses a nonce',
    async () => {
      const shared = new Uint8Array(new SharedArrayBuffer(70_000));
      const honest = [0, 1].map((last) => curve.sign(shared.fill(last, -1), secretKey).join());
      const worker = new Worker(SCRIBBLER, { eval: true, workerData: shared });
      await new Promise((ready) => worker.once('message', ready));
      const seen = Array.from({ length: 40 }, () => curve.sign(shared, secretKey).join());
      await worker.terminate();
      expect(seen.filter((each) => !honest.includes(each))).toEqual([]);
    },
  );
});

describe.each(samples.filter(([, curve]) => isSec1(curve)))('ECDSA: %s', (_, curve) => {
  const { secretKey, publicKey } = curve.keygen();
  const row = rowNamed(curve.name);
  const n = BigInt(row.order);
  const size = curve.lengths.secretKey;
  const message = utf8('a message');

  test('signs with a low s, and verifies either unless asked not to', () => {
    const low = curve.sign(message, secretKey);
    const s = fromBigEndian(low.subarray(size));
    const high = concat(low.subarray(0, size), toBigEndian(n - s, size));
    expect(2n * s < n).toBe(true);
    expect([low, high].map((each) => curve.verify(each, message, publicKey))).toEqual([true, true]);
    expect(
      [low, high].map((each) => curve.verify(each, message, publicKey, { lowS: true })),
    ).toEqual([true, false]);
  });

  test('takes strict DER only', () => {
    const der = curve.sign(message, secretKey, { format: 'der' });
    const [rLength, body] = [der[3], der.subarray(2)];
    const sequence = (content) => concat([0x30, content.length], content);
    const loose = [
      concat(der, [0]),
      der.subarray(0, -1),
      concat([0x30, 0x81, body.length], body),
      sequence(concat(body, [0])),
      sequence(concat([2, rLength + 1, 0], body.subarray(2))),
      sequence(concat([2, 0x81, rLength], body.subarray(2))),
      sequence(concat([2, rLength + 1, 0xff], body.subarray(2))),
      concat([0x31], der.subarray(1)),
      curve.sign(message, secretKey),
    ];
    const items = [der, ...loose].map((signature) => ({ signature, message, publicKey }));
    const expected = items.map((_item, index) => index === 0);
    expect(
      items.map((item) => curve.verify(item.signature, message, publicKey, { format: 'der' })),
    ).toEqual(expected);
    expect(curve.batch.verifyEach(items, { format: 'der' })).toEqual(expected);
  });

  test('a digest must have its length and not be zero', () => {
    const digest = createHash(row.hash).update(message).digest();
    const signature = curve.sign(message, secretKey);
    const options = { prehash: false };
    expect(curve.verify(signature, digest, publicKey, options)).toBe(true);
    for (const bad of [
      digest.subarray(1),
      concat(digest, [0]),
      new Uint8Array(digest.length),
      new Uint8Array(50_000),
    ]) {
      refusal(() => curve.sign(bad, secretKey, options));
      expect(curve.verify(signature, bad, publicKey, options)).toBe(false);
    }
  });

  test('a digest longer than the order may start with zeros', () => {
    const digest = random.bytes(64).fill(0, 0, 3);
    const options = { prehash: false, hash: 'sha512' };
    const signature = curve.sign(digest, secretKey, options);
    expect(curve.verify(signature, digest.slice().fill(9, 60), publicKey, options)).toBe(true);
    expect(curve.verify(signature, concat(digest.subarray(3), [0, 0, 0]), publicKey, options)).toBe(
      false,
    );
  });

  test('an option with a wrong value throws', () => {
    for (const options of [{ hash: 'md5' }, { format: 'DER' }, { lowS: 1 }, { prehash: 'false' }]) {
      refusal(() => curve.sign(message, secretKey, options));
    }
  });

  test('a secret key out of range never signs', () => {
    for (const key of [0n, n].map((value) => toBigEndian(value, size))) {
      for (const use of [
        () => curve.sign(message, key),
        () => curve.createSigner(key),
        () => curve.getSharedSecret(key, publicKey),
      ]) {
        expect(thrownBy(use)).toMatchObject(errorWithCode('INVALID_SECRET_KEY'));
      }
    }
  });
});

test.each(samples.filter(([, curve]) => curve.name === 'ed25519'))(
  '%s signs 64 MiB as OpenSSL does, and keeps earlier outputs intact',
  (_, curve) => {
    const { secretKey, publicKey } = curve.keygen();
    const kept = publicKey.slice();
    const message = new Uint8Array(64 << 20).fill(3);
    const [d, x] = [secretKey, publicKey].map((bytes) => Buffer.from(bytes).toString('base64url'));
    const key = createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', d, x } });
    expect(curve.sign(message, secretKey)).toEqual(new Uint8Array(opensslSign(null, message, key)));
    expect(publicKey).toEqual(kept);
  },
);
