import type { KernelName } from '../kernels.ts';
import { bitLength } from '../math/integers.ts';
import { fieldOf, type Row } from '../rows.ts';

/** All that the generator derives from a valid row. */
export interface Plan {
  row: Row;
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
