// The addon on older x86 processors, under qemu, which faults on an instruction that they lack.
import { beforeAll, expect, test } from 'vitest';
import { installApp, reportOf, run } from './support.js';

let app;
let onWasm;
beforeAll(async () => {
  app = await installApp();
  onWasm = await reportOf(app, [process.execPath, 'every-curve.js'], { XLINE_ENGINE: 'wasm' });
});

const emulated = (cpu, program, env) =>
  run(app, ['qemu-x86_64', '-cpu', cpu, process.execPath, program], env);

test.each([
  ['Nehalem', ['portable']],
  ['Haswell', ['portable', 'clmul']],
])('%s runs every curve on %j, with the bytes of wasm', async (cpu, allowed) => {
  const { kernels, results } = JSON.parse((await emulated(cpu, 'every-curve.js')).stdout);
  expect(allowed).toEqual(expect.arrayContaining(kernels));
  expect(results).toEqual(onWasm.results);
});

test('forcing a kernel that the processor lacks is an error, not a crash', async () => {
  await expect(emulated('Haswell', 'import.js', { XLINE_KERNEL: 'adx' })).rejects.toThrow(
    /XLINE_KERNEL=adx needs instructions that this processor lacks/,
  );
});
