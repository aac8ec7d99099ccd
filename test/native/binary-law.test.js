// The exceptional sums of the binary curves. Random keys never reach them, so a C program does.
import { expect, test } from 'vitest';
import { run } from '../../scripts/build/processes.ts';
import { referenceCurve } from '../reference/binary.js';
import { toHex } from '../support/bytes.js';
import { rowsOf } from '../support/curves.js';
import { buildInstanceProgram } from '../support/instance-program.js';

const REACH = 2;
const [row] = rowsOf('binary');

async function printedSums() {
  const executable = await buildInstanceProgram('binary-law', row, [`-DREACH=${REACH}`]);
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
