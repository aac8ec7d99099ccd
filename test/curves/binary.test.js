import * as openssl from 'node:crypto';
import { describe, expect, test } from 'vitest';
import * as root from 'xline';
import { referenceCurve } from '../reference/binary.js';
import { concat, fromBigEndian, toBigEndian } from '../support/bytes.js';
import { curveNamed, errorWithCode, rowsOf, thrownBy } from '../support/curves.js';
import { seeded } from '../support/random.js';

const ROUNDS = 4;

describe.each(rowsOf('binary'))('$name', (row) => {
  const curve = curveNamed(row.name);
  const reference = referenceCurve(row);
  const { field, generator, order } = reference;
  const namedCurve = row.aliases[0];
  const random = seeded(`binary ${row.name}`);
  const asSecretKey = (k) => toBigEndian(k, curve.lengths.secretKey);
  const secretKey = () => asSecretKey(1n + random.below(order - 1n));

  /** OpenSSL's key objects for a secret key. The key goes in as a SEC 1 structure. */
  function opensslKeys(secret) {
    const { privateKey: sample } = openssl.generateKeyPairSync('ec', { namedCurve });
    const der = sample.export({ type: 'sec1', format: 'der' });
    const start = der.indexOf(Buffer.of(2, 1, 1, 4, secret.length)) + 5;
    const point = curve.getPublicKey(secret, false);
    der.set(secret, start);
    der.set(point, der.length - point.length);
    const privateKey = openssl.createPrivateKey({ key: der, type: 'sec1', format: 'der' });
    return { privateKey, publicKey: openssl.createPublicKey(privateKey) };
  }

  test('keys and shared secrets agree with node:crypto', () => {
    for (let round = 0; round < ROUNDS; round++) {
      const [ours, theirs] = [secretKey(), secretKey()];
      const peer = openssl.createECDH(namedCurve);
      peer.setPrivateKey(theirs);
      const [compressed, full] = ['compressed', 'uncompressed'].map(
        (form) => new Uint8Array(peer.getPublicKey(null, form)),
      );
      expect([curve.getPublicKey(theirs), curve.getPublicKey(theirs, false)]).toEqual([
        compressed,
        full,
      ]);
      const shared = new Uint8Array(peer.computeSecret(curve.getPublicKey(ours, round % 2 === 0)));
      for (const key of [compressed, full, compressed.subarray(1)]) {
        expect(curve.getSharedSecret(ours, key)).toEqual(shared);
      }
    }
  });

  test('signatures pass both ways with node:crypto', () => {
    for (let round = 0; round < ROUNDS; round++) {
      const secret = secretKey();
      const { privateKey, publicKey } = opensslKeys(secret);
      const message = random.bytes(random.integer(200));
      const hash = [row.hash, 'sha256', 'sha384', 'sha512'][round];
      const ours = curve.sign(message, secret, { hash, format: 'der' });
      expect(openssl.verify(hash, message, publicKey, ours)).toBe(true);

      const theirs = openssl.sign(hash, message, { key: privateKey, dsaEncoding: 'ieee-p1363' });
      const key = curve.getPublicKey(secret, round % 2 === 0);
      const verifier = curve.createVerifier(key);
      const verdicts = (text) => [
        curve.verify(theirs, text, key, { hash }),
        verifier.verify(theirs, text, { hash }),
      ];
      expect(verdicts(message)).toEqual([true, true]);
      expect(verdicts(concat(message, [0]))).toEqual([false, false]);
    }
  });

  test('verification takes equal and opposite halves of its sum', () => {
    // With the digest e = r d, both halves are the same point. With e = -r d, they cancel.
    const digestBytes = 64;
    const shift = BigInt(8 * digestBytes - order.toString(2).length);
    const digest = random.bytes(digestBytes);
    const e = (shift > 0n ? fromBigEndian(digest) >> shift : fromBigEndian(digest)) % order;
    const inverse = (value) =>
      [...(order - 2n).toString(2)].reduce(
        (power, bit) => (power * power * (bit === '1' ? value : 1n)) % order,
        1n,
      );
    const r = generator.x % order;
    const signature = concat(asSecretKey(r), asSecretKey((2n * e) % order));
    const d = (e * inverse(r)) % order;
    const options = { hash: 'sha512', prehash: false };
    for (const [secret, verdict] of [
      [d, true],
      [order - d, false],
    ]) {
      const key = curve.getPublicKey(asSecretKey(secret));
      expect(curve.verify(signature, digest, key, options)).toBe(verdict);
      expect(curve.createVerifier(key).verify(signature, digest, options)).toBe(verdict);
    }
  });

  function expectRefused(key) {
    const secret = asSecretKey(1n);
    const refusal = errorWithCode('INVALID_PUBLIC_KEY');
    expect(curve.isValidPublicKey(key)).toBe(false);
    expect(thrownBy(() => curve.getSharedSecret(secret, key))).toMatchObject(refusal);
    expect(thrownBy(() => curve.createVerifier(key))).toMatchObject(refusal);
    expect(curve.verify(curve.sign(secret, secret), secret, key)).toBe(false);
    // A refused key must not spoil the inversion that it shares with its neighbours.
    const good = reference.compressed(generator);
    const x = reference.bare(generator);
    expect(curve.batch.getSharedSecret(secret, [good, key, good])).toEqual([x, undefined, x]);
  }

  test('points of order 2 and 2n are refused in every form', () => {
    const { pointOfOrderTwo } = reference;
    for (const point of [pointOfOrderTwo, reference.add(generator, pointOfOrderTwo)]) {
      for (const encode of [reference.bare, reference.compressed, reference.uncompressed]) {
        expectRefused(encode(point));
      }
    }
  });

  test('an x on the twist is refused, whatever its trace', () => {
    for (const trace of [0n, 1n]) {
      let x;
      do {
        x = random.below(field.size);
      } while (field.trace(x) !== trace || reference.lift(x) !== undefined);
      for (const tag of [[], [2], [3]]) {
        expectRefused(concat(tag, reference.bare({ x })));
      }
    }
  });

  test('points off the curve and unreduced coordinates are refused', () => {
    const { x, y } = generator;
    const modulus = row.field.exponents.reduce((total, e) => total | (1n << BigInt(e)), 0n);
    expectRefused(reference.uncompressed({ x, y: y ^ 1n }));
    for (const excess of [field.size, modulus]) {
      expectRefused(reference.uncompressed({ x, y: y ^ excess }));
      expectRefused(reference.uncompressed({ x: x ^ excess, y }));
      expectRefused(reference.bare({ x: x ^ excess }));
    }
  });
});

test.skipIf(!root.curveNames.includes('b163'))('b163 must be asked for', async () => {
  for (const name of ['b163', 'sect163r2']) {
    expect(thrownBy(() => root.getCurve(name))).toMatchObject(errorWithCode('WEAK_CURVE'));
  }
  expect(root.b163).toBeUndefined();
  const { b163 } = await import('xline/b163');
  expect(root.getCurve('b163', { minSecurityLevel: 80 })).toBe(b163);
});
