// The Jacobi symbol keeps keys on the twist out of key exchange. A peer can choose a value that
// makes its approximations doubtful, which a random one hardly ever does.
import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { bitLength, mod, power, range } from '../../scripts/generate/math/integers.ts';
import { rowsOf } from '../support/curves.js';
import { buildIntegerProgram, encodeIntegers } from '../support/integer-program.js';
import { seeded } from '../support/random.js';

let executable;

beforeAll(async () => {
  executable = await buildIntegerProgram('jacobi', ['jacobi', 'int', 'recode']);
});

const primes = new Map(rowsOf('weierstrass').map(({ field }) => [field.form, BigInt(field.p)]));

test.each([...primes])('modulo %s', (form, p) => {
  const random = seeded(`jacobi ${form}`);
  const powerOfTwo = () => 2n ** BigInt(random.integer(bitLength(p)));
  const short = () => random.below(powerOfTwo());
  // Near a simple fraction of p, the two numbers become almost equal after a few steps.
  const nearFraction = () => (p * (1n + random.below(64n))) / (1n + random.below(64n));
  const values = [
    ...range(20).flatMap((small) => [small, -small].map(BigInt)),
    ...range(60).flatMap(() => [
      random.below(p),
      short(),
      -short(),
      short() * powerOfTwo(),
      -powerOfTwo(),
      nearFraction() + short(),
      nearFraction() - random.below(8n),
    ]),
  ].map((value) => mod(value, p));
  const output = execFileSync(executable, {
    input: encodeIntegers(values.flatMap((value) => [p, value])),
  });
  expect([...output]).toEqual(values.map((value) => Number(power(value, (p - 1n) / 2n, p) === 1n)));
});
