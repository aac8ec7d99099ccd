// The real generator and models on toy curves, where every point and scalar can be tried.
import { expect, test, vi } from 'vitest';
import { CORE_FLAGS, compileAll } from '../../../scripts/build/compile.ts';
import { fromRoot, writeIfChanged } from '../../../scripts/build/files.ts';
import { run } from '../../../scripts/build/processes.ts';
import { braces, defines, include } from '../../../scripts/generate/emit/c.ts';
import { coreSources } from '../../../scripts/generate/generate.ts';
import { range } from '../../../scripts/generate/math/integers.ts';
import { referenceFor } from '../../reference/index.js';
import { toyFamilies } from './rows.js';

const CC = { program: process.env.CC ?? 'cc', flags: CORE_FLAGS };
const KERNELS = '../../../scripts/generate/kernels.ts';

const element = (value) => `{{${value}}}`;
const toyKernel = {
  source: [include('../test/native/toy/kernel.h')],
  element,
  lanes: (values) => `{${braces(values.map(element))}}`,
  hasVectorLanes: false,
};

// A private copy of the generator, with the toy kernel in place of the portable one.
vi.resetModules();
vi.doMock(KERNELS, async (original) => ({ ...(await original()), primeKernel: () => toyKernel }));
const { plan } = await import('../../../scripts/generate/plan.ts');
const { instanceSource } = await import('../../../scripts/generate/emit/instance.ts');
vi.doUnmock(KERNELS);
vi.resetModules();

function firstPlan(candidates) {
  for (const row of candidates) {
    try {
      return plan(row);
    } catch (error) {
      expect(error.message).toMatch(/^toy/);
    }
  }
  throw new Error('the generator refused every toy row');
}

test.each(toyFamilies)('$family', async ({ family, candidates }) => {
  const toy = firstPlan(candidates());
  const order = Number(toy.row.order);
  const reference = referenceFor(toy.row);
  const multiples = range(order).map((k) =>
    braces(k > 0 || family === 'edwards' ? [...reference.multiplyGenerator(BigInt(k))] : [0]),
  );
  const source = [
    '#include <stdio.h>',
    '#include <stdlib.h>',
    instanceSource(toy, 'portable'),
    ...defines({
      IS_EDWARDS: Number(family === 'edwards'),
      IS_LINE: Number('elligator' in toy.row),
      COFACTOR: toy.row.cofactor,
    }),
    `static const uint8_t MULTIPLES[][${family === 'weierstrass' ? 3 : 2}] = ${braces(multiples)};`,
    include('../test/native/toy/exhaust.h'),
  ];
  const path = `.cache/toys/${family}`;
  writeIfChanged(`${path}.c`, source.join('\n'));
  const objects = await compileAll(CC, [
    `${path}.c`,
    ...coreSources().filter((file) => file.includes('/integer/')),
  ]);
  await run(CC.program, [...objects, '-o', path]);
  expect(Number(await run(fromRoot(path), []))).toBeGreaterThan((order - 1) ** 2);
});
