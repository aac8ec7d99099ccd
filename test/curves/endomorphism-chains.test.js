// The lab's chains on the curves with endomorphisms.
import { describe, expect, test } from 'vitest';
import { countOperations, methods, multiply } from 'xline/lab';
import { toHex } from '../support/bytes.js';
import { rows } from '../support/curves.js';
import { quadraticCurve, wire } from '../support/quadratic-curve.js';
import { seeded } from '../support/random.js';

const OFFERED = {
  montgomery: { ladder: true, djb: true, ak: false, prac: false },
  glv: { ladder: true, djb: true, uniform3: true, nonuniform3: false, uniform4: true },
};

function scalarsOf(row, count) {
  const random = seeded(`chains/${row.name}`);
  return Array.from({ length: count }, () => 1n + random.below(BigInt(row.order) - 1n));
}

/** Scalars whose parts are tiny or lopsided. */
function edgeScalars({ order, endomorphism }) {
  const n = BigInt(order);
  const eigenvalues = ['lambda', 'phiLambda', 'psiLambda'].filter((name) => name in endomorphism);
  const nearEigenvalues = eigenvalues.flatMap((name) =>
    [-1n, 0n, 1n].map((step) => BigInt(endomorphism[name]) + step),
  );
  return [1n, 2n, 3n, 2n ** 64n, 2n ** 127n, (n - 1n) / 2n, n - 2n, n - 1n, ...nearEigenvalues];
}

/** The mean and standard deviation of each count. */
function statistics(row, method, samples) {
  const counts = scalarsOf(row, samples).map((k) => countOperations(row.name, k, method));
  const meanOf = (value) => counts.reduce((sum, each) => sum + value(each), 0) / samples;
  const entries = ['dbl', 'add', 'dblAdd'].map((name) => {
    const mean = meanOf((each) => each[name]);
    return [name, { mean, deviation: Math.sqrt(meanOf((each) => (each[name] - mean) ** 2)) }];
  });
  return Object.fromEntries(entries);
}

describe.each(rows.filter((row) => row.endomorphism))('$name', (row) => {
  const reference = quadraticCurve(row);
  const names = Object.keys(OFFERED[row.family]);

  test('offers the methods of its paper', () => {
    const offered = methods(row.name).map((method) => [method.name, method.constantTime]);
    expect(Object.fromEntries(offered)).toEqual(OFFERED[row.family]);
  });

  test('every method agrees with BigInt', () => {
    const other = reference.multiply(0xc0ffeen, reference.generator);
    for (const [i, k] of [...edgeScalars(row), ...scalarsOf(row, 2)].entries()) {
      const isGenerator = i % 2 === 0;
      const expected = toHex(
        wire(reference.multiply(k, isGenerator ? reference.generator : other)),
      );
      for (const method of names) {
        const result = multiply(row.name, k, isGenerator ? undefined : wire(other), method);
        expect(toHex(result), `${method} of ${k}`).toBe(expected);
      }
    }
  });

  test('every method agrees with the ladder on many scalars', () => {
    for (const k of scalarsOf(row, 150)) {
      const results = names.map((method) => toHex(multiply(row.name, k, undefined, method)));
      expect(results, `${k}`).toEqual(names.map(() => results[0]));
    }
  });

  test('a constant-time method spends the same on every scalar', () => {
    for (const method of names.filter((name) => OFFERED[row.family][name])) {
      const counts = edgeScalars(row).map((k) => countOperations(row.name, k, method));
      expect(counts, method).toEqual(counts.map(() => counts[0]));
    }
  });

  if (row.family === 'montgomery') {
    test('Table 1: the exact counts', () => {
      expect(countOperations(row.name, 5n, 'ladder')).toEqual({
        dbl: 1,
        add: 0,
        dblAdd: 253,
        halve: 0,
      });
      expect(countOperations(row.name, 5n, 'djb')).toEqual({
        dbl: 1,
        add: 128,
        dblAdd: 127,
        halve: 0,
      });
    });

    test('Table 1: the averages', () => {
      const [ak, prac] = ['ak', 'prac'].map((method) => statistics(row, method, 1500));
      const expectNear = (value, printed, margin) =>
        expect(Math.abs(value - printed)).toBeLessThan(margin);
      expect(ak.add).toEqual({ mean: 1, deviation: 0 });
      expectNear(ak.dblAdd.mean, 179.6, 1.2);
      expectNear(ak.dblAdd.deviation, 6.7, 0.7);
      expectNear(prac.dbl.mean, 0.2, 0.05);
      expectNear(prac.add.mean, 113.8, 1.5);
      expectNear(prac.add.deviation, 11.6, 1.2);
      // One below the table: docs/papers/q-curve.md.
      expectNear(prac.dblAdd.mean, 72.4, 1.5);
      expectNear(prac.dblAdd.deviation, 11.1, 1.2);
    });
  } else {
    // The start table takes (3^d - 1) / 2 - d additions, and the first step saves one.
    test.each([
      ['uniform3', 4, 9],
      ['uniform4', 8, 35],
    ])('%s takes %i additions for each doubling', (method, perBit, fixed) => {
      const { dbl, add } = countOperations(row.name, 5n, method);
      expect(add).toBe(perBit * dbl + fixed);
    });

    test('nonuniform3 takes four operations for each bit, half a doubling among them', () => {
      const bits = countOperations(row.name, 5n, 'uniform3').dbl;
      const { dbl, add } = statistics(row, 'nonuniform3', 200);
      expect(Math.abs((dbl.mean + add.mean - 10) / bits - 4)).toBeLessThan(0.05);
      expect(Math.abs(dbl.mean / bits - 0.5)).toBeLessThan(0.1);
    });
  }
});
