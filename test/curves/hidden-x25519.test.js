// A large sample of x25519's hidden keys. properties/elligator.test.js takes a small one of each curve.
import sodium from 'libsodium-wrappers';
import { beforeAll, describe, expect, test } from 'vitest';
import { fromLittleEndian, toHex, toLittleEndian } from '../support/bytes.js';
import { curveNamed, rowNamed, rows } from '../support/curves.js';
import { seeded } from '../support/random.js';
import { countOf, isFair } from '../support/statistics.js';

await sodium.ready;

const SAMPLES = 4096;
const row = rowNamed('x25519');
const [p, A] = [row.field.p, row.cubic.a2].map(BigInt);

/** Whether x is that of P + T or of P - T, which are the roots of one quadratic. */
function isSum(x, xP, xT) {
  if (xT === undefined) {
    return x === xP;
  }
  const product = xP * xT;
  const middle = (product + 1n) * (xP + xT) + 2n * A * product;
  return (((xP - xT) * x) ** 2n - 2n * middle * x + (product - 1n) ** 2n) % p === 0n;
}

describe.runIf(rows.includes(row))('hidden x25519 keys', () => {
  let x25519;
  let keys;
  beforeAll(() => {
    x25519 = curveNamed('x25519');
    keys = Array.from({ length: SAMPLES }, () => {
      const pair = x25519.elligator.keygen();
      return { ...pair, decoded: x25519.elligator.decode(pair.representative) };
    });
  });

  test('fall equally in the eight cosets', () => {
    const torsion = row.elligator.torsion.map((point) => (point ? BigInt(point.x) : undefined));
    const cosets = keys.map(({ secretKey, decoded }) => {
      const [x, xP] = [decoded, x25519.getPublicKey(secretKey)].map(fromLittleEndian);
      return torsion.findIndex((xT) => isSum(x, xP, xT));
    });
    expect(torsion).toHaveLength(8);
    expect(cosets).not.toContain(-1);
    for (const xT of torsion) {
      // An x cannot tell T from -T, so those two count together.
      const share = countOf(torsion, (other) => other === xT) / torsion.length;
      const count = countOf(cosets, (index) => torsion[index] === xT);
      expect(isFair(count, SAMPLES, share), `${count} for x = ${xT}`).toBe(true);
    }
  });

  test("agree with libsodium's plain X25519", () => {
    const peer = sodium.crypto_box_keypair();
    const disagrees = ({ secretKey, decoded }) =>
      toHex(sodium.crypto_scalarmult(peer.privateKey, decoded)) !==
      toHex(x25519.getSharedSecret(secretKey, peer.publicKey));
    expect(keys.filter(disagrees)).toEqual([]);
  });

  test('are the low root under two bits of padding, and every bit is balanced', () => {
    const values = keys.map(({ representative }) => fromLittleEndian(representative));
    expect(values.filter((value) => BigInt.asUintN(254, value) > (p - 1n) / 2n)).toEqual([]);
    for (let bit = 0n; bit < 256n; bit++) {
      const ones = countOf(values, (value) => (value >> bit) & 1n);
      expect(isFair(ones, SAMPLES, 1 / 2), `bit ${bit}`).toBe(true);
    }
  });

  test('any 32 bytes decode', () => {
    const random = seeded('any representative');
    const edges = [0n, 1n, (p - 1n) / 2n, (p + 1n) / 2n, p - 1n, p, 2n ** 255n, 2n ** 256n - 1n];
    for (const bytes of [
      ...edges.map((value) => toLittleEndian(value, 32)),
      ...Array.from({ length: 256 }, () => random.bytes(32)),
    ]) {
      expect(x25519.elligator.decode(bytes)).toHaveLength(32);
    }
  });
});
