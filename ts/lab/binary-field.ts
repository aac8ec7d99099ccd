// Arithmetic in a binary curve's field. Bit i of a bigint is the coefficient of z^i.
import { invalidArgument } from '../errors.ts';
import * as abi from '../generated/abi.ts';
import { checkInteger, fromLittleEndian, type LabCurve, labCurve } from './core.ts';

/** Euclid's algorithm, its binary form, the almost inverse, and the one constant-time method. */
export type InversionMethod = 'eea' | 'bea' | 'aia' | 'itoh-tsujii';

/** A step that `BinaryField.chain` can repeat. */
export type ChainStep =
  | 'mul'
  | 'mul comb'
  | 'square'
  | 'sqrt'
  | 'trace'
  | 'half-trace'
  | `${'invert' | 'divide'} ${InversionMethod}`
  | 'double'
  | 'halve';

/** GF(2^m) in a polynomial basis. Elements are from 0 to 2^m - 1, and their sum is `a ^ b`. */
export interface BinaryField {
  /** The product, by the curve's own kernel or by the paper's comb. */
  mul(a: bigint, b: bigint, method?: 'comb'): bigint;
  /** The square root, of which every element has exactly one. */
  sqrt(a: bigint): bigint;
  /** 0n or 1n. */
  trace(a: bigint): bigint;
  /** The s of trace 0 with s^2 + s = a. The other root is s ^ 1n. Throws if Tr(a) is 1. */
  solveQuadratic(a: bigint): bigint;
  /** 1 / a. Throws if a is 0. */
  invert(a: bigint, method: InversionMethod): bigint;
  /** a / b. Throws if b is 0. */
  divide(a: bigint, b: bigint, method: InversionMethod): bigint;
  /** How many steps `chain` takes. */
  readonly chainLength: number;
  /**
   * Repeats a step inside the core, so that it can be timed without the cost of a call. The first
   * operand is a, and each later one is the last result plus b. `mul` multiplies it by b, `divide`
   * divides b by it, and 1 / 0 is 0. `double` and `halve` start from the generator, and give an x.
   */
  chain(step: ChainStep, a: bigint, b: bigint): bigint;
}

const INVERSIONS: InversionMethod[] = ['eea', 'bea', 'aia', 'itoh-tsujii'];

const OPERATIONS: Record<ChainStep, number> = {
  mul: abi.LAB_FIELD_MUL,
  'mul comb': abi.LAB_FIELD_MUL_COMB,
  square: abi.LAB_FIELD_SQUARE,
  sqrt: abi.LAB_FIELD_SQRT,
  trace: abi.LAB_FIELD_TRACE,
  'half-trace': abi.LAB_FIELD_HALF_TRACE,
  'invert eea': abi.LAB_FIELD_INVERT_EEA,
  'invert bea': abi.LAB_FIELD_INVERT_BEA,
  'invert aia': abi.LAB_FIELD_INVERT_AIA,
  'invert itoh-tsujii': abi.LAB_FIELD_INVERT_ITOH_TSUJII,
  'divide eea': abi.LAB_FIELD_DIVIDE_EEA,
  'divide bea': abi.LAB_FIELD_DIVIDE_BEA,
  'divide aia': abi.LAB_FIELD_DIVIDE_AIA,
  'divide itoh-tsujii': abi.LAB_FIELD_DIVIDE_ITOH_TSUJII,
  double: abi.LAB_POINT_DOUBLE,
  halve: abi.LAB_POINT_HALVE,
};
const STEPS = Object.keys(OPERATIONS) as ChainStep[];

function checkChoice<T>(value: T, choices: T[], what: string): T {
  if (!choices.includes(value)) {
    throw invalidArgument(`${what} must be one of: ${choices.join(', ')}`);
  }
  return value;
}

/** By Hasse's bound, the number of points is far closer to 2^m than to any other power of two. */
const degreeOf = ({ order }: LabCurve): number => (3n * order).toString(2).length - 1;

/** The field of a binary curve. */
export function binaryField(curveName: string): BinaryField {
  const curve = labCurve(curveName);
  if (curve.family !== 'binary') {
    throw invalidArgument(`${curve.name} is not a binary curve`);
  }
  const degree = degreeOf(curve);
  const size = 1n << BigInt(degree);
  const element = (value: unknown, name: string, lowest = 0n): bigint =>
    checkInteger(value, name, lowest, size, `2^${degree}`);
  const inversion = (method: InversionMethod): InversionMethod =>
    checkChoice(method, INVERSIONS, 'the method');

  function run(step: ChainStep, first: bigint, second = 0n, flags = 0): bigint {
    const reply = curve.call(abi.LAB_FIELD, { argument: flags + OPERATIONS[step], first, second });
    if (typeof reply === 'number') {
      throw invalidArgument(`the core refused ${step} on ${curve.name}`);
    }
    return fromLittleEndian(reply.subarray(0, Math.ceil(degree / 8)));
  }

  return {
    mul(a, b, method) {
      if (method !== undefined && method !== 'comb') {
        throw invalidArgument('the method must be comb, or be left out');
      }
      return run(method === 'comb' ? 'mul comb' : 'mul', element(a, 'a'), element(b, 'b'));
    },
    sqrt: (a) => run('sqrt', element(a, 'a')),
    trace: (a) => run('trace', element(a, 'a')),
    solveQuadratic(a) {
      if (run('trace', element(a, 'a')) !== 0n) {
        throw invalidArgument('s^2 + s = a has no solution, since the trace of a is 1');
      }
      return run('half-trace', a);
    },
    invert: (a, method) => run(`invert ${inversion(method)}`, element(a, 'a', 1n)),
    divide: (a, b, method) =>
      run(`divide ${inversion(method)}`, element(b, 'b', 1n), element(a, 'a')),
    chainLength: abi.LAB_CHAIN_STEPS,
    chain: (step, a, b) =>
      run(checkChoice(step, STEPS, 'the step'), element(a, 'a'), element(b, 'b'), abi.LAB_CHAINED),
  };
}
