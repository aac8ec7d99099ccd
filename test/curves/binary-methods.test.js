import { describe, expect, test } from 'vitest';
import { countOperations, methods, multiply, multiplyAdd } from 'xline/lab';
import { referenceCurve } from '../reference/binary.js';
import { toBigEndian, toHex } from '../support/bytes.js';
import { curveNamed, errorWithCode, rowsOf, thrownBy } from '../support/curves.js';
import { lacksPublicVectors, readPublicVectors } from '../support/public-vectors.js';
import { seeded } from '../support/random.js';

const MULTIPLY = ['ladder', 'wnaf', 'halve-rl', 'halve-lr'];
const MULTIPLY_ADD = ['interleave', 'interleave-halve'];

function nistMultiples(name) {
  const section = readPublicVectors('nist-point-multiples.txt')
    .split('Curve: ')
    .find((text) => text.startsWith(name.toUpperCase()));
  return [...section.matchAll(/k = (\d+)\s+x = (\w+)\s+y = (\w+)/g)].map(([, k, x, y]) => ({
    k: BigInt(k),
    x: BigInt(`0x${x}`),
    y: BigInt(`0x${y}`),
  }));
}

describe.each(rowsOf('binary'))('multiplication on $name', (row) => {
  const { name } = row;
  const curve = curveNamed(name);
  const reference = referenceCurve(row);
  const n = reference.order;
  const bits = n.toString(2).length;
  const random = seeded(`binary methods ${name}`);
  const scalar = () => 1n + random.below(n - 1n);
  const publicKeyOf = (k, isCompressed) =>
    curve.getPublicKey(toBigEndian(k % n, curve.lengths.secretKey), isCompressed);
  const half = (n + 1n) / 2n;
  // Halving recodes 2^bits * k, so it meets its own edge cases at these multiples.
  const lowestDigit = half ** BigInt(bits) % n;

  test('the lab offers the methods of the paper', () => {
    expect(methods(name)).toEqual([
      ...MULTIPLY.map((each) => ({
        name: each,
        operation: 'multiply',
        constantTime: each === 'ladder',
      })),
      ...MULTIPLY_ADD.map((each) => ({
        name: each,
        operation: 'multiplyAdd',
        constantTime: false,
      })),
    ]);
  });

  test('every method matches the reference on a foreign point', () => {
    const point = reference.multiply(2n, reference.generator);
    const k = random.below(2n ** 40n);
    const expected = reference.compressed(reference.multiply(k, point));
    for (const method of MULTIPLY) {
      expect(multiply(name, k, reference.uncompressed(point), method), method).toEqual(expected);
    }
  });

  test('every method matches the comb, at the edges and at random', () => {
    const secret = scalar();
    const point = publicKeyOf(secret);
    const small = [1n, 2n, 3n, 6n, 14n, 18n, 30n];
    const edges = [...small, ...small.map((k) => n - k)];
    for (const k of [...edges, ...edges.map((edge) => (edge * lowestDigit) % n), half, scalar()]) {
      const expected = publicKeyOf(k * secret);
      for (const method of MULTIPLY) {
        expect(multiply(name, k, point, method), `${method} ${k}`).toEqual(expected);
      }
    }
  });

  test.each(MULTIPLY_ADD)('%s takes zero, equal and opposite terms', (method) => {
    const k = scalar();
    const pairs = [
      [0n, k],
      [k, 0n],
      [1n, 1n],
      [lowestDigit, lowestDigit],
      [k, k],
      [k, k + 2n],
      [k, scalar()],
    ];
    for (const secret of [1n, n - 1n, scalar()]) {
      for (const [k1, k2] of [...pairs, [0n, 0n], [n - ((k * secret) % n), k]]) {
        const sum = (k1 + k2 * secret) % n;
        const call = () => multiplyAdd(name, k1, k2, publicKeyOf(secret), method);
        if (sum === 0n) {
          expect(call).toThrow('identity');
        } else {
          expect(call()).toEqual(publicKeyOf(sum));
        }
      }
    }
  });

  test('halving replaces the doublings', () => {
    const k = scalar();
    const [ladder, wnaf, ...halving] = [...MULTIPLY, 'interleave-halve'].map((method) =>
      countOperations(name, k, method),
    );
    expect(ladder).toEqual({ dbl: 0, add: 0, dblAdd: bits, halve: 0 });
    expect(wnaf.halve).toBe(0);
    expect(wnaf.dbl).toBeGreaterThan(bits - 30);
    for (const { dbl, add, halve } of halving) {
      expect(dbl).toBe(1);
      expect(halve).toBeGreaterThan(bits - 30);
      expect(add).toBeGreaterThan(bits / 8);
      expect(add).toBeLessThan(bits / 2);
    }
  });

  test('a point outside the subgroup is refused', () => {
    const mixed = reference.compressed(
      reference.add(reference.generator, reference.pointOfOrderTwo),
    );
    expect(thrownBy(() => multiply(name, 1n, mixed, 'halve-rl'))).toMatchObject(
      errorWithCode('INVALID_PUBLIC_KEY'),
    );
  });

  test.skipIf(lacksPublicVectors)('published multiples of the generator', () => {
    const multiples = nistMultiples(name);
    expect(multiples.length).toBeGreaterThan(40);
    for (const { k, ...point } of multiples) {
      expect(toHex(publicKeyOf(k, false))).toBe(toHex(reference.uncompressed(point)));
      const compressed = reference.compressed(point);
      for (const method of MULTIPLY) {
        expect(multiply(name, k, undefined, method), `${method} ${k}`).toEqual(compressed);
      }
    }
  });
});
