// Key exchange by endomorphisms, on the keys and peers where decompositions and formulas break.
import { describe, expect, test } from 'vitest';
import { range } from '../../scripts/generate/math/integers.ts';
import { fieldOf } from '../../scripts/generate/rows.ts';
import { concat, fromLittleEndian, toHex, toLittleEndian } from '../support/bytes.js';
import { curveNamed, errorWithCode, rows, thrownBy } from '../support/curves.js';
import { quadraticCurve, wire } from '../support/quadratic-curve.js';
import { seeded } from '../support/random.js';

const TOP = 2n ** 127n;

const splitKey = (k1, k2) => concat(toLittleEndian(k1, 16), toLittleEndian(k2, 16));

/** The multiplier of a secret key. On the Q-curve it depends on which curve the peer is on. */
function scalarOf(row, key, isOnCurve) {
  if (row.family === 'glv') {
    const top = 2n ** BigInt(row.scalarBits - 1);
    return BigInt(row.clear) * (top + (fromLittleEndian(key) % top));
  }
  const [k1, k2] = [key.subarray(0, 16), key.subarray(16)].map(
    (half) => fromLittleEndian(half) | TOP,
  );
  return 4n * (k1 + k2 * BigInt(row.endomorphism[isOnCurve ? 'lambda' : 'twistLambda']));
}

/**
 * Scalars of a glv curve whose parts are between -2 and 2 modulo the lattice. In the last column on
 * glv127d7, such a scalar can add a point to itself. Only some of them are clamped scalars.
 */
function shortScalars(row) {
  const n = BigInt(row.order);
  const [phi, psi] = [row.endomorphism.phiLambda, row.endomorphism.psiLambda].map(BigInt);
  const top = 2n ** BigInt(row.scalarBits - 1);
  const sums = [phi, psi, phi * psi].reduce(
    (values, term) =>
      values.flatMap((value) => [-2n, -1n, 0n, 1n, 2n].map((c) => value + c * term)),
    [-2n, -1n, 0n, 1n, 2n],
  );
  return sums.map((k) => ((k % n) + n) % n).filter((k) => k >= top && k < 2n * top);
}

describe.each(rows.filter((row) => row.endomorphism))('$name', (row) => {
  const curve = curveNamed(row.name);
  const reference = quadraticCurve(row);
  const f = reference.field;
  const random = seeded(`exchange/${row.name}`);

  function randomX(isOnCurve) {
    const x = f.of(random.below(f.p), random.below(f.p));
    return reference.isOnCurve(x) === isOnCurve ? x : randomX(isOnCurve);
  }

  function expectExchange(key, x) {
    const isOnCurve = reference.isOnCurve(x);
    const expected =
      isOnCurve || row.twistOrder ? reference.multiply(scalarOf(row, key, isOnCurve), x) : null;
    const note = `key ${toHex(key)}, peer ${x}`;
    if (expected === null) {
      expect(
        thrownBy(() => curve.getSharedSecret(key, wire(x))),
        note,
      ).toMatchObject(errorWithCode('INVALID_PUBLIC_KEY'));
    } else {
      expect(toHex(curve.getSharedSecret(key, wire(x))), note).toBe(toHex(wire(expected)));
    }
    expect(curve.isValidPublicKey(wire(x)), note).toBe(expected !== null);
  }

  test('extreme secret keys of each parity, on the curve and on the twist', () => {
    const ones = 2n * TOP - 1n;
    for (const halves of [
      [0n, 0n],
      [1n, 0n],
      [0n, ones],
      [ones, ones],
      [ones / 3n, ones - 1n],
    ]) {
      expectExchange(splitKey(...halves), randomX(true));
      expectExchange(splitKey(...halves), randomX(false));
    }
  });

  test('peers with extreme parts', () => {
    for (const parts of [
      [0, 0],
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
      [-1, -1],
      [2, -1],
      [TOP / 2n, TOP / 2n],
    ]) {
      expectExchange(random.bytes(32), f.of(...parts));
    }
  });

  test('peers of small order, on both curves', () => {
    const n = BigInt(row.order);
    const twistPoints = 2n * f.p ** 2n + 2n - n * BigInt(row.cofactor);
    const oddPart = twistPoints / (twistPoints & -twistPoints);
    const small = Array.from({ length: 3 }, () => [
      reference.multiply(n, randomX(true)),
      reference.multiply(oddPart, randomX(false)),
    ]);
    const present = small.flat().filter((x) => x !== null);
    expect(present.length > 0).toBe(row.cofactor > 1);
    for (const x of present) {
      expectExchange(random.bytes(32), x);
    }
  });

  test('a part that is not below p is refused', () => {
    const [re, im] = reference.generator;
    for (const parts of [
      [re + f.p, im],
      [re, im + f.p],
      [re, im + TOP],
    ]) {
      expect(curve.isValidPublicKey(wire(parts))).toBe(false);
      expect(thrownBy(() => curve.getSharedSecret(random.bytes(32), wire(parts)))).toMatchObject(
        errorWithCode('INVALID_PUBLIC_KEY'),
      );
    }
  });

  /** The comb shares no decomposition or table with key exchange. */
  function expectCombAgrees(keys) {
    for (const key of keys) {
      const shared = curve.getSharedSecret(key, wire(reference.generator));
      expect(toHex(shared), toHex(key)).toBe(toHex(curve.getPublicKey(key)));
    }
  }

  // In glv127j0, one key in 200 has a window where both digits are 0.
  test('exchange with the generator gives the public key', () => {
    expectCombAgrees(Array.from({ length: 2000 }, () => random.bytes(32)));
  });

  if (row.family === 'glv') {
    test('scalars with tiny parts', () => {
      const keys = shortScalars(row).map((k) => toLittleEndian(k, 32));
      expect(keys.length).toBeGreaterThan(50);
      expectCombAgrees(keys);
    });

    test.runIf(row.name === 'glv127j0')('peers whose y is real or imaginary', () => {
      const field = fieldOf(row);
      const imaginaryOfB = BigInt(row.cubic.a6[1]);
      // For x = re + im i, the imaginary part of x^3 + b is 3 re^2 im - im^3 + Im b.
      const peers = range(24)
        .map(() => random.below(f.p))
        .map((im) => [field.sqrt(field.div(f.of(im ** 3n - imaginaryOfB), f.of(3n * im))), im])
        .filter(([re]) => re[1] === 0n)
        .map(([[re], im]) => f.of(re, im));
      const roots = peers.map((x) =>
        field.sqrt(f.add(f.mul(x, f.mul(x, x)), field.of(row.cubic.a6))),
      );
      expect(new Set(roots.map(([, im]) => im === 0n)).size).toBe(2);
      for (const x of peers) {
        expectExchange(random.bytes(32), x);
      }
    });
  } else {
    test('the four keys whose scalar is zero are refused', () => {
      const [u, v] = [BigInt(row.endomorphism.u), (f.p - 1n) / 2n];
      const inRange = [1n, 2n, 3n, 4n, 5n]
        .flatMap((s, _, all) => all.map((t) => [s * v - 2n * t * u, s * u + t * v]))
        .filter((halves) => halves.every((half) => half >= TOP && half < 2n * TOP));
      expect(inRange).toHaveLength(4);
      for (const key of inRange.map((halves) => splitKey(...halves))) {
        const calls = [
          () => curve.getPublicKey(key),
          () => curve.getSharedSecret(key, wire(randomX(false))),
          () => curve.sign(new Uint8Array(1), key),
        ];
        for (const call of calls) {
          expect(thrownBy(call)).toMatchObject(errorWithCode('INVALID_SECRET_KEY'));
        }
      }
    });
  }
});
