// EdDSA verification writes its challenge as a fraction. A hash never gives the hard cases.
import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { bitLength, invert, mod, range } from '../../scripts/generate/math/integers.ts';
import { fromLittleEndian } from '../support/bytes.js';
import { rowsOf } from '../support/curves.js';
import { buildIntegerProgram, encodeIntegers, INT_BYTES } from '../support/integer-program.js';
import { seeded } from '../support/random.js';

let executable;

beforeAll(async () => {
  executable = await buildIntegerProgram('half-size', ['half_size', 'int', 'recode']);
});

function fractionsOf(scalars, n) {
  const input = encodeIntegers(scalars.flatMap((k) => [n, k]));
  const output = execFileSync(executable, { input });
  const integerAt = (index) =>
    fromLittleEndian(output.subarray(index * INT_BYTES, (index + 1) * INT_BYTES));
  return scalars.map((k, index) => {
    const [num, den, isNegative] = range(3).map((part) => integerAt(3 * index + part));
    return { k, num, den, signedNum: isNegative ? -num : num };
  });
}

test.each(rowsOf('edwards').map((row) => [row.name, BigInt(row.order)]))('%s', (name, n) => {
  const random = seeded(`half size ${name}`);
  const bits = bitLength(n);
  const short = () => 1n + random.below(2n ** BigInt(1 + random.integer(bits - 2)));
  const typical = range(300).map(() => random.below(n));
  // Short numbers and their ratios have a huge quotient somewhere in Euclid's algorithm.
  const hard = [
    ...[0n, 1n, n - 1n, n / 2n, n / 3n],
    ...range(100).flatMap(() => [short(), n - short(), mod(short() * invert(short(), n), n)]),
  ];
  const fractions = fractionsOf([...typical, ...hard], n);
  for (const { k, num, den, signedNum } of fractions) {
    expect([mod(k * den - signedNum, n), den > 0n && den < n, num < n], `${k}`).toEqual([
      0n,
      true,
      true,
    ]);
  }
  for (const { num, den } of fractions.slice(0, typical.length)) {
    expect(Math.max(bitLength(num), bitLength(den))).toBeLessThanOrEqual(bits / 2 + 1);
  }
});
