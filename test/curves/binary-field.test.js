import { describe, expect, test } from 'vitest';
import { binaryField, multiply } from 'xline/lab';
import { referenceField } from '../reference/binary.js';
import { fromBigEndian } from '../support/bytes.js';
import { errorWithCode, rows, rowsOf, thrownBy } from '../support/curves.js';
import { seeded } from '../support/random.js';

const INVERSIONS = ['eea', 'bea', 'aia', 'itoh-tsujii'];
const REFUSED = errorWithCode('INVALID_ARGUMENT');

describe.each(rowsOf('binary'))('the field of $name', (row) => {
  const field = binaryField(row.name);
  const reference = referenceField(row.field.exponents);
  const { size } = reference;
  const random = seeded(`binary field ${row.name}`);
  const monomials = Array.from({ length: row.field.exponents[0] }, (_, i) => 1n << BigInt(i));
  // Dense operands make the most terms meet in the kernels that multiply integers.
  const patterns = [1n, 3n, 5n, 15n].map((divisor) => (((1n << 576n) - 1n) / divisor) % size);
  const edges = [1n, 2n, size >> 1n, (size >> 1n) + 1n, 2n ** 64n - 1n, 2n ** 128n + 1n];
  const samples = [...edges, ...patterns, ...Array.from({ length: 10 }, () => random.below(size))];

  test('products, by the kernel and by the comb', () => {
    for (const a of [0n, ...samples]) {
      for (const b of [0n, ...samples]) {
        const product = reference.mul(a, b);
        expect([field.mul(a, b), field.mul(a, b, 'comb')]).toEqual([product, product]);
      }
    }
  });

  test('square roots', () => {
    for (const a of [0n, ...samples, ...monomials]) {
      const root = field.sqrt(a);
      expect([reference.square(root), root < size]).toEqual([a, true]);
    }
  });

  test('traces and half-traces', () => {
    for (const a of [0n, ...edges, ...samples.slice(-4)]) {
      const trace = reference.trace(a);
      expect(field.trace(a)).toBe(trace);
      // Tr(1) = 1, so this sum has trace 0.
      expect(field.solveQuadratic(a ^ trace)).toBe(reference.halfTrace(a ^ trace));
    }
  });

  // Only elements of trace 0 have a root, so this checks the trace of every monomial too.
  test('s^2 + s = a is solved across the basis', () => {
    for (const a of [...monomials, ...samples]) {
      const constant = a ^ field.trace(a);
      const root = field.solveQuadratic(constant);
      expect([reference.square(root) ^ root, field.trace(root)]).toEqual([constant, 0n]);
    }
  });

  test.each(INVERSIONS)('inversion and division by %s', (method) => {
    const sparse = monomials.filter((_, i) => i % 8 === 0 || i % 64 === 63);
    for (const b of [...samples, ...sparse, ...sparse.slice(1).map((power) => power + 1n)]) {
      const a = random.pick([0n, ...samples]);
      const [inverse, quotient] = [field.invert(b, method), field.divide(a, b, method)];
      expect([reference.mul(inverse, b), reference.mul(quotient, b)]).toEqual([1n, a]);
      expect(inverse | quotient).toBeLessThan(size);
    }
  });

  test('a chain takes every one of its steps', () => {
    const [a, b] = samples.slice(-2);
    const chained = (step) => {
      let value = step(a);
      for (let done = 1; done < field.chainLength; done++) {
        value = step(value ^ b);
      }
      return value;
    };
    expect(field.chain('square', a, b)).toBe(chained(reference.square));
    expect(field.chain('mul comb', a, b)).toBe(field.chain('mul', a, b));
    expect(field.chain('invert eea', 0n, 0n)).toBe(0n);

    const order = BigInt(row.order);
    const xOfPower = (base) => {
      const k = base ** BigInt(field.chainLength) % order;
      return fromBigEndian(multiply(row.name, k, undefined, 'ladder').subarray(1));
    };
    expect(field.chain('double', a, b)).toBe(xOfPower(2n));
    expect(field.chain('halve', a, b)).toBe(xOfPower((order + 1n) / 2n));
  });

  test('bad operands and methods are refused', () => {
    for (const method of INVERSIONS) {
      expect(thrownBy(() => field.invert(0n, method))).toMatchObject(REFUSED);
      expect(thrownBy(() => field.divide(1n, 0n, method))).toMatchObject(REFUSED);
    }
    expect(() => field.mul(size, 1n)).toThrow(`below 2^${row.field.exponents[0]}`);
    expect(() => field.sqrt(-1n)).toThrow('at least 0');
    expect(() => field.trace(1)).toThrow(TypeError);
    expect(() => field.solveQuadratic(1n)).toThrow('no solution');
    expect(() => field.mul(1n, 1n, 'eea')).toThrow('comb');
    expect(() => field.invert(1n)).toThrow('eea, bea, aia, itoh-tsujii');
    expect(() => field.chain('cube', 1n, 1n)).toThrow('the step must be one of');
  });
});

const otherRow = rows.find((row) => row.family !== 'binary');

test.skipIf(otherRow === undefined)('binaryField refuses a curve of another family', () => {
  expect(() => binaryField(otherRow.name)).toThrow('not a binary curve');
});
