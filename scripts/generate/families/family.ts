import type { KernelName } from '../kernels.ts';
import { floatLanesLayout } from '../layout/float-lanes.ts';
import { foldOf, isSafe } from '../layout/shape.ts';
import { bitLength } from '../math/integers.ts';
import { fieldOf, type Row } from '../rows.ts';

/** All that the generator derives from a valid row. */
export interface Plan {
  row: Row;
  /** The native kernels that are worth building, fastest first. */
  kernels: KernelName[];
  /** The field and model of an instance, as lines of C. */
  source(kernel: KernelName): string[];
  keyFormat: 'clamped' | 'split' | 'hashed' | 'integer';
  signatures?: 'qdsa' | 'eddsa' | 'ecdsa';
  hash: 'shake256' | 'sha256' | 'sha384' | 'sha512';
  scalarBits: number;
  bytes: { secret: number; point: number; shared: number };
}

export function fieldBytes(row: Row): number {
  const { p, degree } = fieldOf(row);
  return degree * Math.ceil(bitLength(p) / 8);
}

/** With more limbs than this, a lane product spills so much that MULX is faster. */
const MOST_LANE_LIMBS = 12;

/** The AVX2 kernel serves the formulas that are written in lanes, on primes that fold. */
export function laneKernels(row: Row): KernelName[] {
  const { p } = fieldOf(row);
  const lanesWin =
    foldOf(p) !== undefined &&
    isSafe(() => floatLanesLayout(p)) &&
    floatLanesLayout(p).units.length <= MOST_LANE_LIMBS;
  return lanesWin ? ['avx2', 'adx', 'portable'] : ['adx', 'portable'];
}
