import { describe, expect, test } from 'vitest';
import { cpuHas } from '../../scripts/check/cpu.ts';
import { curveNamed, rowsOf } from '../support/curves.js';
import { freshCopy, withEnvironment } from '../support/kernels.js';

describe.each(rowsOf('binary'))('the kernel of $name', ({ name }) => {
  const hasClmul = curveNamed(name).backend.engine === 'native' && cpuHas('pclmulqdq');
  const kernelUnder = (ceiling) =>
    withEnvironment({ XLINE_KERNEL: ceiling }, () => freshCopy()[name].backend.kernel);

  test.runIf(hasClmul)('is the widest that the processor has', () => {
    expect(kernelUnder('')).toBe(cpuHas('avx2', 'fma', 'vpclmulqdq') ? 'vpclmul' : 'clmul');
  });

  // The other tests reach clmul through this setting.
  test.runIf(hasClmul && cpuHas('adx', 'bmi2'))('is clmul under XLINE_KERNEL=adx', () => {
    expect(kernelUnder('adx')).toBe('clmul');
  });
});
