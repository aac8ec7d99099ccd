// A prime field on each kernel: its constants and includes, and how it writes an element.
import { fieldAssembly, foldsWords } from './adx/field.ts';
import { digitLanes } from './digit-kernel.ts';
import { braces, defines, include, word, wordCount } from './emit/c.ts';
import { floatLanes } from './float-kernel.ts';
import { CONTRACT } from './layout/shape.ts';
import { type Multiplier, primeTerms, signedLayout } from './layout/signed.ts';
import { balancedDigits, centred, mod, powerOfTwo, range, toWords } from './math/integers.ts';
import { pairConstants } from './pair-constants.ts';

export type KernelName = 'portable' | 'clmul' | 'adx' | 'avx2' | 'vpclmul' | 'ifma' | 'simd128';

export interface PrimeKernel {
  source: string[];
  /** The initialiser of an `fp`. */
  element(value: bigint): string;
  /** The initialiser of an `fp4`. */
  lanes(values: bigint[]): string;
  hasVectorLanes: boolean;
}

export type LaneKernel = Pick<PrimeKernel, 'source' | 'lanes'>;

/** The instructions that each x86-64 kernel is compiled for. */
export const X86_TARGETS: Partial<Record<KernelName, string>> = {
  clmul: 'pclmul,sse4.1',
  adx: 'bmi,bmi2,adx',
  avx2: 'bmi,bmi2,adx,avx2,fma',
  vpclmul: 'pclmul,avx2,vpclmulqdq',
  ifma: 'bmi,bmi2,adx,avx2,avx512f,avx512vl,avx512ifma',
};

const limbs = (items: (string | bigint)[]): string => `{${braces(items)}}`;

const SMALL_SCALE = [
  ...defines({ SMALL_FACTOR: Number(CONTRACT.smallFactor) }),
  include('kernel/simd128/small_scale.h'),
];

function withScalarLanes(source: string[], element: (value: bigint) => string): PrimeKernel {
  return {
    source: [...source, include('kernel/scalar_lanes.h')],
    element,
    lanes: (values) => limbs(values.map(element)),
    hasVectorLanes: false,
  };
}

function signedKernel(p: bigint, multiplier: Multiplier): PrimeKernel {
  const layout = signedLayout(p, multiplier);
  const { offsets, shape } = layout;
  const count = offsets.length - 1;
  const radix = shape === 'montgomery' ? powerOfTwo(offsets[count]) : 1n;
  const digits = (value: bigint): bigint[] => balancedDigits(centred(value * radix, p), offsets);
  const element = (value: bigint): string => limbs(digits(value));
  const source = [
    ...defines({
      FP_LIMBS: count,
      COLUMN_GRID: layout.grid,
      PRODUCT_COLUMNS: shape === 'fold' ? count : 2 * count - 1,
    }),
    ...(shape === 'montgomery'
      ? defines({
          FP_R_SQUARED: element(radix),
          FP_PRIME_TERMS: braces(
            primeTerms(p, offsets[1]).map(({ factor, position }) => braces([factor, position])),
          ),
        })
      : []),
    `static const uint16_t LIMB_OFFSETS[] = ${braces(offsets)};`,
    `static const int64_t PRIME_LIMBS[] = ${braces(balancedDigits(p, offsets))};`,
    include(`kernel/${multiplier === 'wide' ? 'portable' : 'simd128'}/columns.h`),
    include(`kernel/signed/${shape}.h`),
  ];
  if (multiplier === 'wide') {
    return withScalarLanes(source, element);
  }
  const pair = (first: bigint, second: bigint): string =>
    limbs(range(count).map((k) => braces([word(digits(first)[k]), word(digits(second)[k])])));
  return {
    source: [
      ...source,
      ...pairConstants(layout, p),
      include(`kernel/simd128/pair_${shape}.h`),
      ...(layout.hasSmallScale ? SMALL_SCALE : []),
      include('kernel/simd128/lanes.h'),
      include('kernel/simd128/gather.h'),
      ...(layout.hasSmallScale ? [include('kernel/simd128/scaled_hadamard.h')] : []),
    ],
    element,
    lanes: ([a, b, c, d]) => limbs([pair(a, b), pair(c, d)]),
    hasVectorLanes: true,
  };
}

function adxKernel(p: bigint, kernel: KernelName, assembly: string[]): PrimeKernel {
  const count = wordCount(p);
  const shape = foldsWords(p) ? 'fold' : 'montgomery';
  const radix = shape === 'montgomery' ? powerOfTwo(64 * count) : 1n;
  const element = (value: bigint): string => limbs(toWords(mod(value * radix, p), count).map(word));
  const source = [
    ...defines({ FP_LIMBS: count }),
    include('kernel/adx/words.h'),
    ...assembly,
    include(`kernel/adx/${shape}.h`),
  ];
  if (kernel === 'adx') {
    return withScalarLanes(source, element);
  }
  const { source: laneSource, lanes } = kernel === 'ifma' ? digitLanes(p, radix) : floatLanes(p);
  return { source: [...source, ...laneSource], element, lanes, hasVectorLanes: true };
}

export function primeKernel(
  p: bigint,
  kernel: KernelName,
  assemble: (p: bigint) => string[] = fieldAssembly,
): PrimeKernel {
  if (kernel === 'portable' || kernel === 'simd128') {
    return signedKernel(p, kernel === 'portable' ? 'wide' : 'hybrid');
  }
  return adxKernel(p, kernel, assemble(p));
}
