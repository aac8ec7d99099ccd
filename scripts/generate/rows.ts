import { readFileSync } from 'node:fs';
import { type Affine, Cubic } from './math/curves.ts';
import { Field } from './math/field.ts';

/** Hexadecimal; a pair in GF(p^2). */
export type Constant = string | string[];

export interface RowPoint {
  x: Constant;
  y: Constant;
}

/** One entry of native/params/curves.json. Which optional members it has depends on the family. */
export interface Row {
  name: string;
  aliases: string[];
  family: 'montgomery' | 'kummer' | 'glv' | 'edwards' | 'weierstrass' | 'binary';
  source: string;
  securityLevel: number;
  securityBits: number;
  field: {
    kind: 'prime' | 'quadratic' | 'binary';
    form?: string;
    p?: string;
    exponents?: number[];
  };
  order: string;
  cofactor: number;
  generator: RowPoint;
  cubic?: { a2: Constant; a4: Constant; a6: Constant };
  d?: string;
  b?: string;
  endomorphism?: Record<string, Constant>;
  clear?: number;
  scalarBits?: number;
  twistOrder?: string;
  twistCofactor?: number;
  hash?: 'sha256' | 'sha384' | 'sha512';
  kummer?: { a2: number; b2: number };
  elligator?: {
    z: Constant;
    format: 'masked' | 'wide';
    length: number;
    torsion: (RowPoint | null)[];
  };
}

export function loadRows(): Row[] {
  return JSON.parse(
    readFileSync(new URL('../../native/params/curves.json', import.meta.url), 'utf8'),
  );
}

/** The rows that XLINE_CURVES names, which narrows a development build, or all of them. */
export function selectedRows(): Row[] {
  const wanted = process.env.XLINE_CURVES?.split(',');
  return loadRows().filter((row) => wanted?.includes(row.name) ?? true);
}

/** A curve's index in the lab's module, which holds every curve even where a build is narrowed. */
export const labInstanceOf = (name: string): number =>
  loadRows().findIndex((row) => row.name === name);

export function check(row: Row, condition: boolean, complaint: string): asserts condition {
  if (!condition) {
    throw new Error(`${row.name}: ${complaint}`);
  }
}

export function member<K extends keyof Row>(row: Row, key: K): NonNullable<Row[K]> {
  const value = row[key];
  check(row, value !== undefined, `a ${row.family} row needs "${key}"`);
  return value as NonNullable<Row[K]>;
}

export const isRfcCurve = (row: Row): boolean => row.source.startsWith('RFC');

export const fieldOf = (row: Row): Field =>
  new Field(BigInt(row.field.p ?? 0), row.field.kind === 'quadratic' ? 2 : 1);

export function pointOf(row: Row, point: RowPoint): Affine {
  const field = fieldOf(row);
  return { x: field.of(point.x), y: field.of(point.y) };
}

export function cubicOf(row: Row): Cubic {
  const field = fieldOf(row);
  const { a2, a4, a6 } = member(row, 'cubic');
  return new Cubic(field, field.of(a2), field.of(a4), field.of(a6));
}
