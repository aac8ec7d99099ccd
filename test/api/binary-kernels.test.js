import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { curveNamed, rowsOf } from '../support/curves.js';
import { freshCopy, withEnvironment } from '../support/kernels.js';

const flags = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8').split(/\s+/) : [];
const has = (...wanted) => wanted.every((flag) => flags.includes(flag));

describe.each(rowsOf('binary'))('the kernel of $name', ({ name }) => {
  const hasClmul = curveNamed(name).backend.engine === 'native' && has('pclmulqdq');
  const kernelUnder = (ceiling) =>
    withEnvironment({ XLINE_KERNEL: ceiling }, () => freshCopy()[name].backend.kernel);

  test.runIf(hasClmul)('is the widest that the processor has', () => {
    expect(kernelUnder('')).toBe(has('avx2', 'fma', 'vpclmulqdq') ? 'vpclmul' : 'clmul');
  });

  // The other tests reach clmul through this setting.
  test.runIf(hasClmul && has('adx', 'bmi2'))('is clmul under XLINE_KERNEL=adx', () => {
    expect(kernelUnder('adx')).toBe('clmul');
  });
});
