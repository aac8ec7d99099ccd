import { describe, expect, test } from 'vitest';
import {
  countOperations,
  elligatorInverse,
  legendreMultiply,
  methods,
  multiply,
  multiplyAdd,
} from 'xline/lab';
import { bitLength } from '../../scripts/generate/math/integers.ts';
import { cubicOf, pointOf } from '../../scripts/generate/rows.ts';
import { referenceFor } from '../reference/index.js';
import { curveNamed, errorWithCode, rows, rowsOf, thrownBy } from '../support/curves.js';
import { seeded } from '../support/random.js';

const byName = (list) => list.map((row) => [row.name, row]);

describe.each(byName(rows.filter((row) => row.field.kind === 'prime')))('%s', (name, row) => {
  const n = BigInt(row.order);
  const random = seeded(`lab ${name}`);
  const multipliers = methods(name).filter((method) => method.operation === 'multiply');
  const [{ name: general }] = multipliers;
  const ofGenerator = (k) => multiply(name, k % n, undefined, general);

  test('each method gives the reference multiple of the generator', () => {
    const reference = referenceFor(row);
    for (const k of [1n, 2n, random.below(n - 1n) + 1n]) {
      const expected = reference.multiplyGenerator(k);
      for (const method of multipliers) {
        expect(multiply(name, k, undefined, method.name), method.name).toEqual(expected);
      }
    }
  });

  // The last addition of a window meets equal operands for one small k on most curves.
  test('the methods agree on every scalar near 0 and n, and on another point', () => {
    const base = random.below(n - 1n) + 1n;
    const point = ofGenerator(base);
    for (let offset = 1n; offset <= 64n; offset++) {
      for (const k of [offset, n - offset]) {
        expect(multiply(name, k, point, general)).toEqual(
          multiply(name, (k * base) % n, undefined, multipliers.at(-1).name),
        );
      }
    }
  });

  test.runIf(general === 'window')('interleave takes equal, opposite and zero parts', () => {
    const [a, b, base] = [0, 1, 2].map(() => random.below(n - 1n) + 1n);
    for (const [k1, k2, factor] of [
      [a, b, base],
      [1n, 1n, 1n],
      [a, a, 1n],
      [0n, b, base],
      [a, 0n, base],
      [n - 1n, 2n, 1n],
      [a + 1n, a, n - 1n],
    ]) {
      expect(multiplyAdd(name, k1, k2, ofGenerator(factor), 'interleave')).toEqual(
        ofGenerator(k1 + k2 * factor),
      );
    }
  });

  test('a constant-time method spends the same on every scalar', () => {
    for (const method of multipliers) {
      const counts = countOperations(name, 1n, method.name);
      expect(method.constantTime).toBe(true);
      expect(countOperations(name, n - 2n, method.name)).toEqual(counts);
      const digits = Math.ceil(bitLength(n) / 5);
      const expected = {
        ladder: { dbl: 0, add: 0, dblAdd: bitLength(n), halve: 0 },
        window: { dbl: 5 * digits - 4, add: digits + 15, dblAdd: 0, halve: 0 },
        comb: {
          dbl: expect.toBeOneOf([2, 3, 4]),
          add: expect.toBeOneOf(
            [0, 1, 2, 3].map((spare) => Math.floor(bitLength(n) / 5) + 1 + spare),
          ),
          dblAdd: 0,
          halve: 0,
        },
      };
      expect(counts).toMatchObject(expected[method.name]);
    }
  });

  test('bad arguments are refused', () => {
    for (const k of [0n, -1n, n]) {
      expect(thrownBy(() => multiply(name, k, undefined, general))).toMatchObject(
        errorWithCode('INVALID_ARGUMENT'),
      );
    }
    expect(() => multiply(name, 1, undefined, general)).toThrow(TypeError);
    expect(() => multiply(name, 1n, undefined, 'guess')).toThrow(general);
    for (const point of [
      new Uint8Array(0),
      new Uint8Array(ofGenerator(1n).length),
      new Uint8Array(1 << 20),
    ]) {
      expect(thrownBy(() => multiply(name, 1n, point, general))).toMatchObject(
        errorWithCode('INVALID_PUBLIC_KEY'),
      );
    }
    if (general === 'window') {
      expect(multiply(name, 5n, ofGenerator(1n), 'comb')).toEqual(ofGenerator(5n));
      expect(() => multiply(name, 5n, ofGenerator(2n), 'comb')).toThrow(/generator only/);
    }
  });
});

test.each(byName(rowsOf('kummer')))('y-recovery on %s gives the full point', (name, row) => {
  const cubic = cubicOf(row);
  const n = BigInt(row.order);
  const plain = ({ x, y }) => ({ x: x[0], y: y[0] });
  const point = cubic.multiply(77n, pointOf(row, row.generator));
  for (const k of [1n, 2n, n - 2n, n - 1n, seeded(name).below(n)]) {
    expect(legendreMultiply(name, k, plain(point))).toEqual(plain(cubic.multiply(k, point)));
  }
  expect(thrownBy(() => legendreMultiply(name, 2n, { x: 5n, y: 5n }))).toMatchObject(
    errorWithCode('INVALID_PUBLIC_KEY'),
  );
});

test.each(byName(rows.filter((row) => row.elligator)))(
  '%s: every root decodes to its x',
  (name) => {
    const { lengths, elligator } = curveNamed(name);
    let roots = 0;
    // Small values fall on the curve, on its twist and on points of small order.
    for (let x = 0; x < 40; x++) {
      const key = new Uint8Array(lengths.publicKey).fill(x, 0, 1);
      for (const root of [0, 1].flatMap((branch) => elligatorInverse(name, key, branch) ?? [])) {
        const representative = new Uint8Array(lengths.representative);
        representative.set(root);
        expect(elligator.decode(representative)).toEqual(key);
        roots++;
      }
    }
    expect(roots).toBeGreaterThan(0);
  },
);
