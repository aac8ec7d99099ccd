// The exceptional sums of the binary curves. Random keys never reach them, so a C program does.
import { expect, test } from 'vitest';
import { CORE_FLAGS, compile, compileAll } from '../../scripts/build/compile.ts';
import { run } from '../../scripts/build/processes.ts';
import { coreSources, instancePath } from '../../scripts/generate/generate.ts';
import { referenceCurve } from '../reference/binary.js';
import { toHex } from '../support/bytes.js';
import { rowsOf } from '../support/curves.js';

const REACH = 2;
const [row] = rowsOf('binary');

async function printedSums() {
  const program = process.env.CC ?? 'cc';
  const flags = [...CORE_FLAGS, '-O0'];
  const defines = [`-DREACH=${REACH}`, `-DINSTANCE="${instancePath({ row }, 'portable')}"`];
  const main = await compile(
    { program, flags: [...flags, '-I.', ...defines] },
    'test/native/binary-law.c',
  );
  const lowerLayers = coreSources().filter((path) => /^native\/(base|integer)\//.test(path));
  const objects = await compileAll({ program, flags }, lowerLayers);
  const executable = main.replace(/\.c\.o$/, '');
  await run(program, [main, ...objects, '-pthread', '-o', executable]);
  return (await run(executable, [])).trim().split('\n');
}

test.skipIf(row === undefined)('addition takes equal, opposite and identity points', async () => {
  const reference = referenceCurve(row);
  const multiple = (k) => {
    if (k === 0) {
      return 'identity';
    }
    const { x, y } = reference.multiply(BigInt(Math.abs(k)), reference.generator);
    return toHex(reference.compressed({ x, y: k < 0 ? x ^ y : y }));
  };
  const factors = Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH);
  expect(await printedSums()).toEqual(factors.flatMap((i) => factors.map((j) => multiple(i + j))));
});
