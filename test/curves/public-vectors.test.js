// Other people's known answers.
import { describe, expect, test } from 'vitest';
import { elligatorInverse, multiply } from 'xline/lab';
import {
  concat,
  fromLittleEndian,
  toBigEndian,
  toHex,
  toLittleEndian,
  utf8,
} from '../support/bytes.js';
import { curveNamed, rowNamed, rows } from '../support/curves.js';
import { lacksPublicVectors, readPublicVectors } from '../support/public-vectors.js';

const json = (name) => JSON.parse(readPublicVectors(name));
const isBuilt = (...names) => names.every((name) => rows.some((row) => row.name === name));

/** Monocypher's files are groups of hex fields, each ended by a colon. */
function fieldGroups(name, size) {
  const fields = [...readPublicVectors(name).matchAll(/^([0-9a-f]*):$/gm)].map((match) => match[1]);
  expect(fields.length).toBeGreaterThan(0);
  return Array.from({ length: fields.length / size }, (_, i) =>
    fields.slice(size * i, size * (i + 1)),
  );
}

describe.skipIf(lacksPublicVectors || !isBuilt('x25519'))('x25519', () => {
  test('RFC 7748', () => {
    const x25519 = curveNamed('x25519');
    const { diffieHellman: dh, iterated } = json('rfc7748.json');
    expect(toHex(x25519.getPublicKey(Uint8Array.fromHex(dh.alicePrivate)))).toBe(dh.alicePublic);
    expect(toHex(x25519.getPublicKey(Uint8Array.fromHex(dh.bobPrivate)))).toBe(dh.bobPublic);
    expect(
      toHex(
        x25519.getSharedSecret(
          Uint8Array.fromHex(dh.alicePrivate),
          Uint8Array.fromHex(dh.bobPublic),
        ),
      ),
    ).toBe(dh.shared);
    let [k, u] = [Uint8Array.fromHex(iterated.start), Uint8Array.fromHex(iterated.start)];
    for (let round = 1; round <= 1000; round++) {
      [k, u] = [x25519.getSharedSecret(k, u), k];
      if (round in iterated.results) {
        expect(toHex(k)).toBe(iterated.results[round]);
      }
    }
  });

  test("Monocypher's Elligator map", () => {
    for (const [representative, u] of fieldGroups('monocypher-elligator-direct.txt', 2)) {
      expect(toHex(curveNamed('x25519').elligator.decode(Uint8Array.fromHex(representative)))).toBe(
        u,
      );
    }
  });

  test("Monocypher's inverse map", () => {
    for (const [u, tweak, status, representative] of fieldGroups(
      'monocypher-elligator-inverse.txt',
      4,
    )) {
      const root = elligatorInverse(
        'x25519',
        Uint8Array.fromHex(u),
        Uint8Array.fromHex(tweak)[0] & 1,
      );
      expect(root === undefined).toBe(status === 'ff');
      if (root) {
        root[31] |= Uint8Array.fromHex(tweak)[0] & 0xc0;
        expect(toHex(root)).toBe(representative);
      }
    }
  });
});

describe.skipIf(lacksPublicVectors || !isBuilt('ed25519'))('ed25519', () => {
  test("the authors' signatures", () => {
    const ed25519 = curveNamed('ed25519');
    const items = readPublicVectors('ed25519-sign.txt')
      .trim()
      .split('\n')
      .map((line) => {
        const [secretKey, publicKey, message, signed] = line.split(':').map(Uint8Array.fromHex);
        const signature = signed.slice(0, 64);
        expect(ed25519.sign(message, secretKey)).toEqual(signature);
        expect(ed25519.verify(signature, message, publicKey)).toBe(true);
        return { signature, message, publicKey };
      });
    expect(ed25519.batch.verifyEach(items)).toEqual(new Array(256).fill(true));
  });

  test('RFC 8032 with a context', () => {
    const cases = json('rfc8032-ctx-ph.json').filter((entry) => entry.scheme === 'ed25519ctx');
    expect(cases).toHaveLength(4);
    for (const { secretKey, message, context, signature } of cases) {
      expect(
        toHex(
          curveNamed('ed25519').sign(Uint8Array.fromHex(message), Uint8Array.fromHex(secretKey), {
            context: Uint8Array.fromHex(context),
          }),
        ),
      ).toBe(signature);
    }
  });

  test.each([true, false])(
    'the small-order cases of ZIP 215 all give %s with zip215 set so',
    (zip215) => {
      const ed25519 = curveNamed('ed25519');
      const message = utf8('Zcash');
      const items = json('ed25519-zip215.json').map((entry) => ({
        signature: Uint8Array.fromHex(entry.sig_bytes),
        message,
        publicKey: Uint8Array.fromHex(entry.vk_bytes),
      }));
      const expected = new Array(196).fill(zip215);
      expect(
        items.map((item) => ed25519.verify(item.signature, message, item.publicKey, { zip215 })),
      ).toEqual(expected);
      expect(ed25519.batch.verifyEach(items, { zip215 })).toEqual(expected);
      for (const { signature, publicKey } of items) {
        if (zip215) {
          expect(ed25519.createVerifier(publicKey, { zip215 }).verify(signature, message)).toBe(
            true,
          );
        } else {
          expect(() => ed25519.createVerifier(publicKey)).toThrow(/small order/);
        }
      }
    },
  );
});

describe.skipIf(lacksPublicVectors)('point multiples', () => {
  test.each(['p256', 'p384', 'p521'].filter((name) => isBuilt(name)))(
    'NIST multiples on %s',
    (name) => {
      const curve = curveNamed(name);
      const section = readPublicVectors('nist-point-multiples.txt')
        .split('Curve: ')
        .find((part) => part.startsWith(name.toUpperCase()));
      const cases = [...section.matchAll(/k = (\d+)\s+x = (\w+)\s+y = (\w+)/g)];
      expect(cases.length).toBeGreaterThan(50);
      for (const [, k, ...xy] of cases) {
        const expected = concat(
          [4],
          ...xy.map((hex) => toBigEndian(BigInt(`0x${hex}`), curve.lengths.sharedSecret)),
        );
        expect(curve.getPublicKey(toBigEndian(BigInt(k), curve.lengths.secretKey), false)).toEqual(
          expected,
        );
        expect(multiply(name, BigInt(k), undefined, 'window').subarray(1)).toEqual(
          expected.subarray(1, curve.lengths.publicKey),
        );
      }
    },
  );

  test("the outputs of the papers' own code", () => {
    for (const { curve, k, point, result } of json('authors-code.json').filter((entry) =>
      isBuilt(entry.curve),
    )) {
      const method = ['edwards', 'weierstrass'].includes(rowNamed(curve).family)
        ? 'window'
        : 'ladder';
      expect(
        toHex(multiply(curve, BigInt(k), point ? Uint8Array.fromHex(point) : undefined, method)),
        curve,
      ).toBe(result);
    }
  });

  test.runIf(isBuilt('ed256mers', 'ed512mers'))("SymCrypt's NUMS Edwards exchange", () => {
    for (const entry of json('nums-edwards-ecdh.json')) {
      const name = `ed${entry.curve.match(/\d+/)[0]}mers`;
      const length = curveNamed(name).lengths.publicKey;
      const encode = (x, y) =>
        toLittleEndian(
          BigInt(`0x${y}`) | ((BigInt(`0x${x}`) & 1n) << BigInt(8 * length - 1)),
          length,
        );
      const k = (4n * BigInt(`0x${entry.secretKey}`)) % BigInt(rowNamed(name).order);
      expect(multiply(name, k, undefined, 'comb')).toEqual(encode(entry.publicX, entry.publicY));

      const { d, field } = rowNamed(name);
      const shared = fromLittleEndian(
        multiply(name, k, encode(entry.peerX, entry.peerY), 'window'),
      );
      const [x, y] = [BigInt(`0x${entry.sharedX}`), BigInt.asUintN(8 * length - 1, shared)];
      expect((y * y - x * x - 1n - BigInt(d) * x * x * y * y) % BigInt(field.p)).toBe(0n);
      expect(shared >> BigInt(8 * length - 1)).toBe(x & 1n);
    }
  });
});
