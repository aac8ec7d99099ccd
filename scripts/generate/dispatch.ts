// Which native kernels a curve gets, and which suits each processor.
import { hasWideFold } from './adx/wide-fold.ts';
import { wordCount } from './emit/c.ts';
import type { KernelName } from './kernels.ts';
import { suitsDigits } from './layout/digit-lanes.ts';
import { floatLanesLayout } from './layout/float-lanes.ts';
import { fieldOf, type Row } from './rows.ts';

/** A kernel, or the pair that takes combs and bundles from `avx2` and lone items from `adx`. */
export type InstanceKernel = KernelName | 'avx2-adx';

/** The compiled kernels behind a name: that of its group, then any other of its lone group. */
export const partsOf = (kernel: InstanceKernel): KernelName[] =>
  kernel === 'avx2-adx' ? ['avx2', 'adx'] : [kernel];

export const compiledKernels = (kernels: InstanceKernel[]): KernelName[] => [
  ...new Set(kernels.flatMap(partsOf)),
];

/**
 * A prime curve's fastest kernel where a 256-bit instruction runs as two halves, as timed on Zen 1.
 * There lanes pay only if all four have work, or if they take few more limbs than the words do.
 */
export function halfWidthKernel(row: Row): InstanceKernel {
  if (row.field.kind === 'quadratic' || row.family === 'kummer') {
    return 'avx2';
  }
  const p = fieldOf(row).p;
  const limbsPerWord = floatLanesLayout(p).steps.length / wordCount(p);
  switch (row.family) {
    case 'weierstrass':
      // A ladder takes more products than a window, so it wins alone only where words are dear.
      if (hasWideFold(p)) {
        return 'avx2';
      }
      return limbsPerWord <= 4 / 3 ? 'avx2-adx' : 'adx';
    case 'edwards':
      return limbsPerWord < 1.5 ? 'avx2' : 'avx2-adx';
    default:
      return limbsPerWord < 1.25 ? 'avx2' : 'avx2-adx';
  }
}

/** Those that are worth building, fastest first on a processor with vectors of full width. */
export function nativeKernels(row: Row): InstanceKernel[] {
  if (row.family === 'binary') {
    return ['vpclmul', 'clmul', 'portable'];
  }
  // A Kummer step scales between its products, and waits longer for that with IFMA.
  const gainsByIfma = row.family !== 'kummer' && suitsDigits(fieldOf(row).p);
  const ifma: InstanceKernel[] = gainsByIfma ? ['ifma'] : [];
  const paired: InstanceKernel[] = halfWidthKernel(row) === 'avx2-adx' ? ['avx2-adx'] : [];
  return [...ifma, 'avx2', ...paired, 'adx', 'portable'];
}
