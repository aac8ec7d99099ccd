// On glv127j0 the last addition meets equal points for one scalar, which is twice its own last pair
// of digits, and opposite points for 0. Neither is a secret key, so a C program reaches them.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { mod, range } from '../../scripts/generate/math/integers.ts';
import { rows } from '../support/curves.js';
import { buildInstanceProgram } from '../support/instance-program.js';
import { encodeIntegers } from '../support/integer-program.js';

const LARGEST_DIGIT_NORM = 19n;
const row = rows.find(({ name }) => name === 'glv127j0');

test.skipIf(row === undefined)('twice every pair of digits multiplies correctly', async () => {
  const n = BigInt(row.order);
  const [phi, psi] = [row.endomorphism.phiLambda, row.endomorphism.psiLambda].map(BigInt);
  // The row gives Phi up to sign.
  const cubeRoot = mod(phi ** 3n, n) === 1n ? phi : -phi;
  const parts = range(11).map((index) => BigInt(index - 5));
  const digits = parts.flatMap((a) =>
    parts.filter((b) => a * a - a * b + b * b <= LARGEST_DIGIT_NORM).map((b) => a + b * cubeRoot),
  );
  const scalars = digits.flatMap((first) =>
    digits.map((second) => mod(2n * (first + second * psi), n)),
  );
  const program = await buildInstanceProgram('glv-scalars', row, ['-O1']);
  const answers = execFileSync(program, { input: encodeIntegers(scalars), encoding: 'utf8' });
  expect(scalars.filter((_, index) => answers[index] !== '1')).toEqual([]);
});
