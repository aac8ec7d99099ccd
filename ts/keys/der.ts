// The part of DER (ITU-T X.690) that key files use. Only tags and lengths are inspected.
import type { Bytes } from '../types.ts';
import { malformed } from './failures.ts';

export const INTEGER = 0x02;
export const BIT_STRING = 0x03;
export const OCTET_STRING = 0x04;
export const OBJECT_IDENTIFIER = 0x06;
export const SEQUENCE = 0x30;

export const explicitTag = (number: number): number => 0xa0 | number;
export const implicitTag = (number: number): number => 0x80 | number;

export const LONG_FORM = 0x80;

/** Where the contents of the first element start and end, or undefined if its length is not DER. */
function spanOf(bytes: Uint8Array): { start: number; end: number } | undefined {
  const [, first, second, third] = bytes;
  if (first < LONG_FORM) {
    return { start: 2, end: 2 + first };
  }
  if (first === LONG_FORM + 1 && second >= LONG_FORM) {
    return { start: 3, end: 3 + second };
  }
  if (first === LONG_FORM + 2 && second > 0 && third !== undefined) {
    return { start: 4, end: 4 + 256 * second + third };
  }
  return undefined;
}

/** Reads elements in turn. It returns views, never copies. */
export class DerReader {
  private rest: Uint8Array;

  constructor(rest: Uint8Array) {
    this.rest = rest;
  }

  get nextTag(): number | undefined {
    return this.rest[0];
  }

  /** The contents of the next element, which must have this tag. */
  take(tag: number, name: string): Uint8Array {
    if (this.nextTag !== tag) {
      throw malformed('DER', `${name} is missing`);
    }
    const span = spanOf(this.rest);
    if (span === undefined) {
      throw malformed('DER', `${name} has no length in the shortest definite form`);
    }
    if (span.end > this.rest.length) {
      throw malformed('DER', `${name} is cut short`);
    }
    const contents = this.rest.subarray(span.start, span.end);
    this.rest = this.rest.subarray(span.end);
    return contents;
  }

  enter(tag: number, name: string): DerReader {
    return new DerReader(this.take(tag, name));
  }

  /** The contents of an element that must be the last. */
  takeLast(tag: number, name: string): Uint8Array {
    const contents = this.take(tag, name);
    this.finish(name);
    return contents;
  }

  finish(name: string): void {
    if (this.rest.length > 0) {
      throw malformed('DER', `extra bytes follow ${name}`);
    }
  }
}

/** An element in pieces. They are joined once, at the end, so that a secret is copied only once. */
export type Pieces = ArrayLike<number>[];

const totalLength = (pieces: Pieces): number =>
  pieces.reduce((total, piece) => total + piece.length, 0);

export function element(tag: number, ...contents: Pieces[]): Pieces {
  const pieces = contents.flat();
  const length = totalLength(pieces);
  const digits = length < 256 ? [length] : [length >> 8, length & 255];
  return [[tag, ...(length < LONG_FORM ? [] : [LONG_FORM + digits.length]), ...digits], ...pieces];
}

export function joined(pieces: Pieces): Bytes {
  const bytes = new Uint8Array(totalLength(pieces));
  let position = 0;
  for (const piece of pieces) {
    bytes.set(piece, position);
    position += piece.length;
  }
  return bytes;
}

/** The contents of an OBJECT IDENTIFIER: each arc in base 128, with the first two merged. */
export function encodeOid(dotted: string): number[] {
  const [first, second, ...rest] = dotted.split('.').map(Number);
  return [40 * first + second, ...rest].flatMap((arc) => {
    const digits = [arc & 127];
    for (let high = arc >> 7; high > 0; high >>= 7) {
      digits.unshift(128 | (high & 127));
    }
    return digits;
  });
}
