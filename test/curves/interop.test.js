// Fresh keys and signatures, both ways, with node:crypto, WebCrypto, noble and libsodium.
import * as nodeCrypto from 'node:crypto';
import * as nobleEdwards from '@noble/curves/ed25519.js';
import * as nobleNist from '@noble/curves/nist.js';
import sodium from 'libsodium-wrappers';
import { describe, expect, test } from 'vitest';
import { toLittleEndian } from '../support/bytes.js';
import { curveNamed, rows, rowsOf } from '../support/curves.js';
import { seeded } from '../support/random.js';

await sodium.ready;

const { subtle } = crypto;
const random = seeded('interop');
const plain = (bytes) => new Uint8Array(bytes);
const built = (...names) => rows.filter((row) => names.includes(row.name));
const opensslName = (row) => row.aliases.find((alias) => nodeCrypto.getCurves().includes(alias));
const rawKey = async (key) => plain(await subtle.exportKey('raw', key));

describe.each(built('x25519'))('x25519', (row) => {
  const x25519 = curveNamed('x25519');

  test('agrees with WebCrypto, noble and libsodium', async () => {
    for (let round = 0; round < 20; round++) {
      const ours = x25519.keygen();
      const web = await subtle.generateKey('X25519', false, ['deriveBits']);
      const imported = await subtle.importKey('raw', ours.publicKey, 'X25519', false, []);
      const derived = await subtle.deriveBits(
        { name: 'X25519', public: imported },
        web.privateKey,
        256,
      );
      expect(x25519.getSharedSecret(ours.secretKey, await rawKey(web.publicKey))).toEqual(
        plain(derived),
      );

      const anything = random.bytes(32);
      const shared = x25519.getSharedSecret(ours.secretKey, anything);
      expect(shared).toEqual(sodium.crypto_scalarmult(ours.secretKey, anything));
      expect(shared).toEqual(nobleEdwards.x25519.getSharedSecret(ours.secretKey, anything));
      expect(ours.publicKey).toEqual(sodium.crypto_scalarmult_base(ours.secretKey));
    }
  });

  test('every spelling of a point of small order is refused', () => {
    const { secretKey } = x25519.keygen();
    const p = BigInt(row.field.p);
    const onCurve = row.elligator.torsion.filter(Boolean).map((point) => BigInt(point.x));
    // The twist adds x = -1. X25519 reduces an x of p or more, and ignores the top bit.
    const spellings = [...onCurve, p - 1n, p, p + 1n].flatMap((x) => [x, x + 2n ** 255n]);
    for (const x of spellings) {
      expect(() => x25519.getSharedSecret(secretKey, toLittleEndian(x, 32))).toThrow(/small order/);
    }
  });
});

describe.each(built('ed25519'))('ed25519', () => {
  const ed25519 = curveNamed('ed25519');

  test('signs as libsodium does at every length across two hash blocks', () => {
    const { privateKey, publicKey } = sodium.crypto_sign_keypair();
    for (let length = 0; length <= 260; length++) {
      const message = random.bytes(length);
      const signature = sodium.crypto_sign_detached(message, privateKey);
      expect(ed25519.sign(message, privateKey)).toEqual(signature);
      expect(ed25519.verify(signature, message, publicKey)).toBe(true);
    }
  });

  test('exchanges signatures with WebCrypto and noble', async () => {
    const [ours, message, context] = [ed25519.keygen(), random.bytes(100), random.bytes(9)];
    const web = await subtle.generateKey('Ed25519', false, ['sign']);
    const imported = await subtle.importKey('raw', ours.publicKey, 'Ed25519', false, ['verify']);
    expect(
      await subtle.verify('Ed25519', imported, ed25519.sign(message, ours.secretKey), message),
    ).toBe(true);
    expect(
      ed25519.verify(
        await subtle.sign('Ed25519', web.privateKey, message),
        message,
        await rawKey(web.publicKey),
      ),
    ).toBe(true);
    expect(ed25519.sign(message, ours.secretKey, { context })).toEqual(
      nobleEdwards.ed25519ctx.sign(message, ours.secretKey, { context }),
    );
  });

  test('converts keys to x25519 as libsodium does', () => {
    const { privateKey, publicKey } = sodium.crypto_sign_keypair();
    expect(ed25519.utils.toMontgomery(publicKey)).toEqual(
      sodium.crypto_sign_ed25519_pk_to_curve25519(publicKey),
    );
    for (const secretKey of [privateKey, privateKey.subarray(0, 32)]) {
      expect(ed25519.utils.toMontgomerySecret(secretKey)).toEqual(
        sodium.crypto_sign_ed25519_sk_to_curve25519(privateKey),
      );
    }
    expect(() => ed25519.utils.toMontgomery(new Uint8Array(32))).toThrow(/small order/);
  });

  test('refuses a 64-byte key whose halves do not match', () => {
    const { privateKey } = sodium.crypto_sign_keypair();
    privateKey[40] ^= 1;
    for (const use of [
      ed25519.getPublicKey,
      ed25519.createSigner,
      ed25519.utils.toMontgomerySecret,
      (key) => ed25519.sign(key, key),
    ]) {
      expect(() => use(privateKey)).toThrow(/second half/);
    }
  });
});

describe.each(built('p256', 'p384', 'p521').map((row) => [row.name, row]))('%s', (name, row) => {
  const curve = curveNamed(name);
  const namedCurve = `P-${name.slice(1)}`;

  test("agrees with node:crypto's ECDH, whose secret keys may be short", () => {
    for (let round = 0; round < 12; round++) {
      const theirs = nodeCrypto.createECDH(opensslName(row));
      const ours = curve.keygen();
      const shared = curve.getSharedSecret(ours.secretKey, theirs.generateKeys());
      expect(shared).toEqual(plain(theirs.computeSecret(ours.publicKey)));
      expect(curve.getSharedSecret(theirs.getPrivateKey(), ours.publicKey)).toEqual(shared);
    }
  });

  test('exchanges signatures with node:crypto in each hash and format', () => {
    const { privateKey, publicKey } = nodeCrypto.generateKeyPairSync('ec', { namedCurve });
    const secretKey = Buffer.from(privateKey.export({ format: 'jwk' }).d, 'base64url');
    const ourPublicKey = curve.getPublicKey(secretKey);
    for (let round = 0; round < 60; round++) {
      const hash = ['sha256', 'sha384', 'sha512'][round % 3];
      const [format, dsaEncoding] = round % 2 ? ['der', 'der'] : ['compact', 'ieee-p1363'];
      const message = random.bytes(5 * round);
      const digest = nodeCrypto.createHash(hash).update(message).digest();
      const ours = curve.sign(message, secretKey, { hash, format });
      const theirs = nodeCrypto.sign(hash, message, { key: privateKey, dsaEncoding });
      expect(nodeCrypto.verify(hash, message, { key: publicKey, dsaEncoding }, ours)).toBe(true);
      expect(curve.sign(digest, secretKey, { hash, format, prehash: false })).toEqual(ours);
      expect(curve.verify(theirs, message, ourPublicKey, { hash, format })).toBe(true);
      expect(curve.verify(theirs, digest, ourPublicKey, { hash, format, prehash: false })).toBe(
        true,
      );
    }
  });

  test('exchanges keys and signatures with WebCrypto', async () => {
    const [ours, message] = [curve.keygen(), random.bytes(70)];
    const uncompressed = curve.getPublicKey(ours.secretKey, false);
    const exchange = await subtle.generateKey({ name: 'ECDH', namedCurve }, false, ['deriveBits']);
    const peer = await subtle.importKey(
      'raw',
      uncompressed,
      { name: 'ECDH', namedCurve },
      false,
      [],
    );
    const derived = await subtle.deriveBits(
      { name: 'ECDH', public: peer },
      exchange.privateKey,
      8 * curve.lengths.sharedSecret,
    );
    expect(curve.getSharedSecret(ours.secretKey, await rawKey(exchange.publicKey))).toEqual(
      plain(derived),
    );

    const ecdsa = { name: 'ECDSA', namedCurve, hash: row.hash.replace('sha', 'SHA-') };
    const signing = await subtle.generateKey(ecdsa, false, ['sign']);
    const verifying = await subtle.importKey('raw', uncompressed, ecdsa, false, ['verify']);
    expect(
      await subtle.verify(ecdsa, verifying, curve.sign(message, ours.secretKey), message),
    ).toBe(true);
    expect(
      curve.verify(
        await subtle.sign(ecdsa, signing.privateKey, message),
        message,
        await rawKey(signing.publicKey),
      ),
    ).toBe(true);
  });

  test("gives noble's deterministic signatures", () => {
    const noble = new Map(Object.entries(nobleNist)).get(name);
    for (const lowS of [true, false, true, false]) {
      const [{ secretKey }, message] = [curve.keygen(), random.bytes(33)];
      expect(curve.sign(message, secretKey, { lowS })).toEqual(
        noble.sign(message, secretKey, { lowS }),
      );
    }
  });
});

test.each(rowsOf('weierstrass', 'binary').filter(opensslName))(
  '$name accepts 200 OpenSSL signatures by default, high s included',
  (row) => {
    const curve = curveNamed(row.name);
    const pair = nodeCrypto.generateKeyPairSync('ec', { namedCurve: opensslName(row) });
    const uncompressedBytes = 2 * curve.lengths.publicKey - 1;
    const publicKey = pair.publicKey
      .export({ type: 'spki', format: 'der' })
      .subarray(-uncompressedBytes);
    const signingKey = { key: pair.privateKey, dsaEncoding: 'ieee-p1363' };
    const items = Array.from({ length: 200 }, (_, length) => {
      const message = random.bytes(length);
      return { message, signature: nodeCrypto.sign(row.hash, message, signingKey) };
    });
    const isRefused = (options) => (item) =>
      !curve.verify(item.signature, item.message, publicKey, options);
    expect(items.filter(isRefused())).toEqual([]);
    expect(items.some(isRefused({ lowS: true }))).toBe(true);
  },
);
