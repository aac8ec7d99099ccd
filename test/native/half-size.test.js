// EdDSA verification writes its challenge as a fraction. A hash never gives the hard cases.
import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { CORE_FLAGS, compileAll } from '../../scripts/build/compile.ts';
import { run } from '../../scripts/build/processes.ts';
import { bitLength, invert, mod, range } from '../../scripts/generate/math/integers.ts';
import { concat, fromLittleEndian, toLittleEndian } from '../support/bytes.js';
import { rowsOf } from '../support/curves.js';
import { seeded } from '../support/random.js';

const CC = { program: process.env.CC ?? 'cc', flags: CORE_FLAGS };
const INT_BYTES = 80;
let executable;

beforeAll(async () => {
  const library = ['half_size', 'int', 'recode'].map((name) => `native/integer/${name}.c`);
  const objects = await compileAll(CC, ['test/native/half-size.c', ...library]);
  executable = objects[0].replace(/\.c\.o$/, '');
  await run(CC.program, [...objects, '-o', executable]);
});

function fractionsOf(scalars, n) {
  const input = concat(...scalars.flatMap((k) => [n, k].map((x) => toLittleEndian(x, INT_BYTES))));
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
