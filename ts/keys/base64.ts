// Base64 by arithmetic. `atob` and `Buffer` index a table with each digit, and `atob` leaves a
// string that cannot be wiped. The branches here depend on lengths and layout, never on a digit.
import type { Bytes } from '../types.ts';

/** The characters of the values 62 and 63, and whether the text is padded. */
export interface Alphabet {
  readonly last: readonly [number, number];
  readonly isPadded: boolean;
}

export const STANDARD: Alphabet = { last: [0x2b, 0x2f], isPadded: true };
export const URL_SAFE: Alphabet = { last: [0x2d, 0x5f], isPadded: false };

const PAD = 0x3d;
const UPPER_A = 0x41;
const LOWER_A = 0x61;
const ZERO = 0x30;

/** All ones if start <= value < start + count, and otherwise 0. */
const maskWithin = (value: number, start: number, count: number): number =>
  ((start - 1 - value) & (value - start - count)) >> 31;

/** Moves a value in one run of `count` numbers to its place in another. Any other value gives 0. */
const moved = (value: number, from: number, to: number, count: number): number =>
  maskWithin(value, from, count) & (value - from + to);

const characterOf = (value: number, { last }: Alphabet): number =>
  moved(value, 0, UPPER_A, 26) |
  moved(value, 26, LOWER_A, 26) |
  moved(value, 52, ZERO, 10) |
  moved(value, 62, last[0], 1) |
  moved(value, 63, last[1], 1);

/** -1 for a character outside the alphabet. */
const digitOf = (character: number, { last }: Alphabet): number =>
  (moved(character, UPPER_A, 1, 26) |
    moved(character, LOWER_A, 27, 26) |
    moved(character, ZERO, 53, 10) |
    moved(character, last[0], 63, 1) |
    moved(character, last[1], 64, 1)) -
  1;

export function toBase64(bytes: Uint8Array, alphabet: Alphabet): string {
  const digits = Math.ceil((8 * bytes.length) / 6);
  const text: Bytes = new Uint8Array(alphabet.isPadded ? 4 * Math.ceil(digits / 4) : digits);
  text.fill(PAD, digits);
  for (let index = 0; index < digits; index++) {
    const first = (6 * index) >> 3;
    const pair = (bytes[first] << 8) | (first + 1 < bytes.length ? bytes[first + 1] : 0);
    text[index] = characterOf((pair >> (10 - ((6 * index) & 7))) & 63, alphabet);
  }
  const result = new TextDecoder().decode(text);
  text.fill(0);
  return result;
}

/**
 * Decodes over the start of the text itself, so that no second copy needs wiping. Padding is
 * optional. Returns undefined for a stray character, a length that no bytes have, or spare bits.
 */
export function fromBase64InPlace(text: Uint8Array, alphabet: Alphabet): Uint8Array | undefined {
  let end = text.length;
  while (end > text.length - 2 && text[end - 1] === PAD) {
    end--;
  }
  let length = 0;
  let pending = 0;
  let pendingBits = 0;
  let strays = 0;
  for (let index = 0; index < end; index++) {
    const digit = digitOf(text[index], alphabet);
    strays |= digit >> 31;
    pending = (pending << 6) | (digit & 63);
    pendingBits += 6;
    if (pendingBits >= 8) {
      pendingBits -= 8;
      text[length++] = pending >> pendingBits;
      pending &= (1 << pendingBits) - 1;
    }
  }
  return (strays | pending) === 0 && pendingBits < 6 ? text.subarray(0, length) : undefined;
}
