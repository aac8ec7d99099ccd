// GF(p^2) on each kernel: what native/kernel/quadratic adds to the kernel of the prime.
import { twoWordAssembly } from './adx/two-words.ts';
import { braces, defines, double, include, word } from './emit/c.ts';
import type { FieldKernel } from './fields.ts';
import { type KernelName, primeKernel } from './kernels.ts';
import { complexLayout } from './layout/complex.ts';
import { floatLanesLayout, floatLayout } from './layout/float-lanes.ts';
import { CONTRACT } from './layout/shape.ts';
import { signedLayout } from './layout/signed.ts';
import type { Element } from './math/field.ts';
import { balancedDigits, centred, powerOfTwo, range } from './math/integers.ts';
import { bitsOf, words } from './pair-constants.ts';

/** The imaginary part of Karatsuba's product is this many times the terms of a real product. */
const KARATSUBA_TERMS = 6n;

const header = (name: string): string => include(`kernel/quadratic/${name}.h`);

function withScalarLanes(source: string[], element: (value: Element) => string): FieldKernel {
  return {
    source: [...source, header('scalar_lanes')],
    element,
    lanes: (values) => `{${braces(values.map(element))}}`,
    hasVectorLanes: false,
  };
}

function simd128Kernel(p: bigint): FieldKernel {
  const { offsets, grids } = complexLayout(p);
  if (`${signedLayout(p, 'hybrid').offsets}` !== `${offsets}`) {
    throw new Error('GF(p^2) needs a prime that folds in three limbs');
  }
  const fold = powerOfTwo(offsets[3]) - p;
  const widths = range(3).map((k) => offsets[k + 1] - offsets[k]);
  const anchor = (offset: number): string => words(bitsOf(52 + offset));
  const constants = braces([
    braces(widths.map((_, k) => anchor(offsets[k]))),
    braces(grids.map((grid, k) => anchor(offsets[k] + grid))),
    braces([word(powerOfTwo(63)), 0]),
    braces([double(fold, -offsets[3]), double(fold, -offsets[3])]),
    words(fold),
    braces(widths.map((width) => words(powerOfTwo(63) + powerOfTwo(width - 1)))),
    braces(widths.map((width) => words(powerOfTwo(63 - width)))),
  ]);
  const element = (value: Element): string => {
    const parts = value.map((part) => balancedDigits(centred(part, p), offsets));
    return `{${braces(range(3).map((k) => braces(parts.map((digits) => word(digits[k])))))}}`;
  };
  const source = [
    ...primeKernel(p, 'simd128').source,
    ...defines({
      COMPLEX_LIMB_OFFSETS: braces(offsets),
      COMPLEX_COLUMN_GRIDS: braces(grids),
      COMPLEX_CONSTANTS: constants,
    }),
    header('simd128_product'),
  ];
  return withScalarLanes(source, element);
}

export function quadraticKernel(p: bigint, kernelName: KernelName): FieldKernel {
  if (kernelName === 'simd128') {
    return simd128Kernel(p);
  }
  const prime = primeKernel(p, kernelName, twoWordAssembly);
  const source = [
    ...prime.source,
    ...(kernelName === 'portable' ? [header('portable')] : []),
    header('parts'),
  ];
  const element = (value: Element): string => braces(value.map(prime.element));
  if (!prime.hasVectorLanes) {
    return withScalarLanes(source, element);
  }
  if (kernelName === 'avx2') {
    // Throws unless the prime's own limbs have room for the extension's terms.
    floatLayout(floatLanesLayout(p), KARATSUBA_TERMS * CONTRACT.looseTerms);
  }
  return {
    source: [...source, header('vector_lanes')],
    element,
    lanes: (values) =>
      braces(range(2).map((part) => prime.lanes(values.map((value) => value[part])))),
    hasVectorLanes: true,
  };
}
