// A prime field on each kernel: its constants and includes, and how it writes an element.
import { fieldAssembly } from './adx/field.ts';
import { braces, defines, double, include, word, wordCount } from './emit/c.ts';
import { floatLanesLayout } from './layout/float-lanes.ts';
import { foldOf } from './layout/shape.ts';
import { type Multiplier, type SignedLayout, signedLayout } from './layout/signed.ts';
import { balancedDigits, centred, mod, powerOfTwo, range, toWords } from './math/integers.ts';

export type KernelName = 'portable' | 'clmul' | 'adx' | 'avx2' | 'vpclmul' | 'simd128';

export interface PrimeKernel {
  source: string[];
  /** The initialiser of an `fp`. */
  element(value: bigint): string;
  /** The initialiser of an `fp4`. */
  lanes(values: bigint[]): string;
  hasVectorLanes: boolean;
}

/** The instructions that each x86-64 kernel is compiled for. */
export const X86_TARGETS: Partial<Record<KernelName, string>> = {
  clmul: 'pclmul,sse4.1',
  adx: 'bmi,bmi2,adx',
  avx2: 'bmi,bmi2,adx,avx2,fma',
  vpclmul: 'pclmul,avx2,vpclmulqdq',
};

const limbs = (items: (string | bigint)[]): string => `{${braces(items)}}`;

function withScalarLanes(source: string[], element: (value: bigint) => string): PrimeKernel {
  return {
    source: [...source, include('kernel/scalar_lanes.h')],
    element,
    lanes: (values) => limbs(values.map(element)),
    hasVectorLanes: false,
  };
}

/** The pair_constants of native/kernel/simd128/pair.h. */
function pairConstants({ offsets, grid }: SignedLayout, fold: bigint): string {
  const count = offsets.length - 1;
  const width = (k: number): number => offsets[k + 1] - offsets[k];
  const widthBelow = (k: number): number => width((k + count - 1) % count);
  const entering = (k: number): bigint => (k === 0 ? fold : 1n);
  const twice = (text: string): string => braces([text, text]);
  const perLimb = (value: (k: number) => bigint): string =>
    braces(range(count).map((k) => twice(word(value(k)))));
  /** The bits of the double 1.5 * 2^exponent. */
  const bitsOf = (exponent: number): bigint => (BigInt(1023 + exponent) << 52n) | powerOfTwo(51);
  // Each converted operand is scaled by 2^-54.
  const rounder = 52 + grid - 108;
  const bias = (k: number): bigint => powerOfTwo(63) + powerOfTwo(width(k) - 1);
  return braces([
    twice(word(4n * bitsOf(0) + 2n)),
    twice('1.5'),
    twice(double(3n, rounder - 1)),
    twice(`${fold}`),
    perLimb((k) => bias(k) - (bitsOf(rounder) << BigInt(grid - widthBelow(k))) * entering(k)),
    perLimb(bias),
    perLimb((k) => powerOfTwo(width(k)) - 1n),
    perLimb((k) => powerOfTwo(width(k) - 1) + powerOfTwo(63 - widthBelow(k)) * entering(k)),
  ]);
}

function signedKernel(p: bigint, multiplier: Multiplier): PrimeKernel {
  const layout = signedLayout(p, multiplier);
  const { offsets, shape } = layout;
  const count = offsets.length - 1;
  const radix = shape === 'montgomery' ? powerOfTwo(offsets[count]) : 1n;
  const digits = (value: bigint): bigint[] => balancedDigits(centred(value * radix, p), offsets);
  const element = (value: bigint): string => limbs(digits(value));
  const source = [
    ...defines({ FP_LIMBS: count, COLUMN_GRID: layout.grid, FP_R_SQUARED: element(radix) }),
    `static const uint16_t LIMB_OFFSETS[] = ${braces(offsets)};`,
    `static const int64_t PRIME_LIMBS[] = ${braces(balancedDigits(p, offsets))};`,
    include(`kernel/${multiplier === 'wide' ? 'portable' : 'simd128'}/column.h`),
    include(`kernel/signed/${shape}.h`),
  ];
  if (multiplier === 'wide' || shape !== 'fold') {
    return withScalarLanes(source, element);
  }
  const pair = (first: bigint, second: bigint): string =>
    limbs(range(count).map((k) => braces([word(digits(first)[k]), word(digits(second)[k])])));
  return {
    source: [
      ...source,
      ...defines({ PAIR_CONSTANTS: pairConstants(layout, foldOf(p) ?? 0n) }),
      include('kernel/simd128/lanes.h'),
    ],
    element,
    lanes: ([a, b, c, d]) => limbs([pair(a, b), pair(c, d)]),
    hasVectorLanes: true,
  };
}

function adxKernel(p: bigint, withVectors: boolean, assembly: string[]): PrimeKernel {
  const count = wordCount(p);
  const shape = foldOf(p) === undefined ? 'montgomery' : 'fold';
  const radix = shape === 'montgomery' ? powerOfTwo(64 * count) : 1n;
  const element = (value: bigint): string => limbs(toWords(mod(value * radix, p), count).map(word));
  const source = [
    ...defines({ FP_LIMBS: count }),
    include('kernel/adx/words.h'),
    ...assembly,
    include(`kernel/adx/${shape}.h`),
  ];
  if (!withVectors) {
    return withScalarLanes(source, element);
  }
  const { offsets, scalesLoose, multipliesLoose } = floatLanesLayout(p);
  return {
    source: [
      ...source,
      ...defines({
        LANE_LIMBS: offsets.length - 1,
        LANES_SCALE_LOOSE: Number(scalesLoose),
        LANES_MULTIPLY_LOOSE: Number(multipliesLoose),
      }),
      `static const uint16_t LANE_OFFSETS[] = ${braces(offsets)};`,
      `static const double LANE_WEIGHTS[] = ${braces(offsets.map((offset) => double(1n, offset)))};`,
      include('kernel/avx2/lanes.h'),
    ],
    element,
    lanes: (values) => {
      const digits = values.map((value) => balancedDigits(centred(value, p), offsets));
      return limbs(
        offsets
          .slice(0, -1)
          .map((offset, k) => braces(digits.map((lane) => double(lane[k], offset)))),
      );
    },
    hasVectorLanes: true,
  };
}

export function primeKernel(
  p: bigint,
  kernel: KernelName,
  assemble: (p: bigint) => string[] = fieldAssembly,
): PrimeKernel {
  if (kernel === 'portable' || kernel === 'simd128') {
    return signedKernel(p, kernel === 'portable' ? 'wide' : 'hybrid');
  }
  return adxKernel(p, kernel === 'avx2', assemble(p));
}
