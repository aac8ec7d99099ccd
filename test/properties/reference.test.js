// Seeded inputs: every kernel against the BigInt reference, and then against the other kernels.
import { describe, expect, test } from 'vitest';
import { referenceFor, secretKeyFor } from '../reference/index.js';
import { rows } from '../support/curves.js';
import { onEveryKernel } from '../support/kernels.js';
import { seeded } from '../support/random.js';

const CROSS_CHECKS = 24;

describe.each(rows.map((row) => [row.name, row]))('%s', (name, row) => {
  const curves = onEveryKernel(name);
  const [first] = curves;
  const random = seeded(name);
  const secretKey = () => secretKeyFor(row, first.lengths.secretKey, random);

  function expectEverywhere(call, expected) {
    for (const curve of curves) {
      expect(call(curve), curve.backend.kernel).toEqual(expected);
    }
  }

  describe.skipIf(row.family === 'binary')('matches the reference', () => {
    test('keys and signatures', () => {
      const reference = referenceFor(row);
      const key = secretKey();
      expectEverywhere((curve) => curve.getPublicKey(key), reference.publicKey(key));
      if (first.sign) {
        const message = random.bytes(random.integer(400));
        const options = row.hash
          ? { hash: random.pick(['sha256', 'sha384', 'sha512']), lowS: random.pick([true, false]) }
          : { context: random.bytes(random.integer(256)) };
        expectEverywhere(
          (curve) => curve.sign(message, key, options),
          reference.sign(message, key, options),
        );
      }
    });

    test.runIf(first.getSharedSecret)('key exchange with any x, on the curve or not', () => {
      const reference = referenceFor(row);
      const keys = Array.from({ length: 4 }, secretKey);
      const peers = keys.map(() => reference.randomPeer(random));
      const expected = keys.map((key, i) => reference.sharedSecret(key, peers[i]));
      expectEverywhere((curve) => curve.batch.getSharedSecret(keys, peers), expected);
      expectEverywhere(
        (curve) => keys.flatMap((key, i) => curve.batch.getSharedSecret(key, [peers[i]])),
        expected,
      );
    });

    test.runIf(first.elligator)('Elligator', () => {
      const reference = referenceFor(row);
      for (let round = 0; round < 3; round++) {
        const [key, noise] = [secretKey(), random.bytes(first.lengths.representative)];
        expectEverywhere(
          (curve) => curve.elligator.getRepresentative(key),
          reference.representative(key),
        );
        expectEverywhere((curve) => curve.elligator.decode(noise), reference.decode(noise));
      }
    });
  });

  test('the kernels agree, and what one makes the others accept', () => {
    for (let round = 0; round < CROSS_CHECKS; round++) {
      const [ours, theirs, message] = [secretKey(), secretKey(), random.bytes(random.integer(300))];
      const [ourKey, theirKey] = [ours, theirs].map((key) => random.pick(curves).getPublicKey(key));
      if (first.getSharedSecret) {
        expectEverywhere(
          (curve) => curve.getSharedSecret(ours, theirKey),
          first.getSharedSecret(theirs, ourKey),
        );
      }
      const hidden = first.elligator?.getRepresentative(ours);
      if (hidden) {
        expectEverywhere(
          (curve) => curve.getSharedSecret(theirs, curve.elligator.decode(hidden)),
          first.getSharedSecret(ours, theirKey),
        );
      }
      if (first.sign) {
        const signature = random.pick(curves).sign(message, ours);
        expectEverywhere((curve) => curve.verify(signature, message, ourKey), true);
        signature[random.integer(signature.length)] ^= 1 << random.integer(8);
        expect(random.pick(curves).verify(signature, message, ourKey)).toBe(false);
      }
    }
  });
});
