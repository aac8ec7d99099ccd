// The longest messages and largest batches: right, and linear in time.
import { createPublicKey, verify } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { ed25519, kl2519, p256 } from 'xline';
import { exportKey } from 'xline/keys';
import { seeded } from '../support/random.js';
import { ENGINES, MIB, scaled, settledMemory, timed } from './support.js';

const MESSAGE_BYTES = scaled({ full: 2 ** 30, quick: 2 ** 24 });
const BATCH_ITEMS = scaled({ full: 2 ** 20, quick: 2 ** 12 });
/** Each size is compared with one this many times smaller. Quadratic time would cost that factor. */
const STEP = 32;
const ALLOWED_SLOWDOWN = 8;
/** A prime, so that an item in the wrong place of a slice or window has the wrong answer. */
const DISTINCT_ITEMS = 251;

/** `prepare(size)` gives the call to time. Returns the result at the full size. */
async function runInLinearTime(label, size, prepare) {
  await prepare(size / STEP / 4)();
  const small = await timed(prepare(size / STEP));
  const large = await timed(prepare(size));
  const slowdown = large.seconds / (STEP * small.seconds);
  console.log(
    `${label}: ${size} in ${large.seconds.toFixed(2)} s, ` +
      `${slowdown.toFixed(2)} times the unit cost at ${size / STEP}`,
  );
  expect(slowdown).toBeLessThan(ALLOWED_SLOWDOWN);
  return large.result;
}

const repeated = (items, count) =>
  Array.from({ length: count }, (_, index) => items[index % items.length]);

const sameBytes = (left, right) => Buffer.compare(left, right) === 0;

function opensslAccepts({ name }, signature, message, publicKey) {
  const key = createPublicKey(exportKey({ curve: name, publicKey }, 'pem'));
  const hash = name === 'p256' ? 'sha256' : null;
  return verify(hash, message, { key, dsaEncoding: 'ieee-p1363' }, signature);
}

describe.each(ENGINES)('on %s', (engine) => {
  const [kummer, edwards, nist] = [kl2519, ed25519, p256].map((curve) => curve.withEngine(engine));

  test.each([kummer, edwards, nist])('$name signs and verifies a long message', async (curve) => {
    const message = Buffer.alloc(MESSAGE_BYTES, seeded('long message').bytes(65_537));
    const { secretKey, publicKey } = curve.keygen();
    const label = `${engine} ${curve.name}`;
    const before = await settledMemory();

    const signatures = new Map();
    const signature = await runInLinearTime(`${label} sign`, MESSAGE_BYTES, (size) => () => {
      signatures.set(size, curve.sign(message.subarray(0, size), secretKey));
      return signatures.get(size);
    });
    const verifying = (size) => () =>
      curve.verify(signatures.get(size), message.subarray(0, size), publicKey);
    expect(await runInLinearTime(`${label} verify`, MESSAGE_BYTES, verifying)).toBe(true);
    if (curve !== kummer) {
      expect(opensslAccepts(curve, signature, message, publicKey)).toBe(true);
    }
    // `external` counts wasm memory, and any copy of the message that was kept.
    expect((await settledMemory()).external - before.external).toBeLessThan(4 * MIB);

    message[MESSAGE_BYTES - 1] ^= 1;
    expect(curve.verify(signature, message, publicKey)).toBe(false);
  });

  describe.each(['', 'Async'])('a large batch%s', (suffix) => {
    const run = (curve, method, argumentsFor) =>
      runInLinearTime(`${engine} ${curve.name} batch.${method}${suffix}`, BATCH_ITEMS, (size) => {
        const inputs = argumentsFor(size);
        return () => curve.batch[method + suffix](...inputs);
      });

    test('of key pairs', async () => {
      const pairs = await run(kummer, 'keygen', (size) => [size]);
      const distinct = new Set(pairs.map((pair) => Buffer.from(pair.publicKey).toString('latin1')));
      expect(distinct.size).toBe(BATCH_ITEMS);
      for (let index = BATCH_ITEMS - 1; index >= 0; index -= DISTINCT_ITEMS) {
        expect(pairs[index].publicKey).toEqual(kummer.getPublicKey(pairs[index].secretKey));
      }
    });

    test('of shared secrets', async () => {
      const { secretKey } = kummer.keygen();
      const peers = kummer.batch.keygen(DISTINCT_ITEMS).map((pair) => pair.publicKey);
      const secrets = await run(kummer, 'getSharedSecret', (size) => [
        secretKey,
        repeated(peers, size),
      ]);
      const singly = peers.map((peer) => kummer.getSharedSecret(secretKey, peer));
      const expected = repeated(singly, BATCH_ITEMS);
      expect(secrets.length).toBe(BATCH_ITEMS);
      expect(secrets.findIndex((secret, index) => !sameBytes(secret, expected[index]))).toBe(-1);
    });

    test('of signatures, with the last one forged', async () => {
      const signed = edwards.batch.keygen(DISTINCT_ITEMS).map(({ secretKey, publicKey }) => ({
        signature: edwards.sign(publicKey, secretKey),
        message: publicKey,
        publicKey,
      }));
      const forged = { ...signed[0], message: signed[1].message };
      const verdicts = await run(edwards, 'verifyEach', (size) => [
        [...repeated(signed, size - 1), forged],
      ]);
      expect(verdicts.length).toBe(BATCH_ITEMS);
      expect(verdicts.indexOf(false)).toBe(BATCH_ITEMS - 1);
    });
  });
});
