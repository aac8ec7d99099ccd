// Between the two forms of a valid SEC 1 public key (SEC 1, sections 2.3.3 and 2.3.4). Files hold y
// and the core gives only one bit of it. The arithmetic is variable-time, and sees public keys only.
import { equations } from '../generated/equations.ts';
import type { Bytes, Curve } from '../types.ts';
import { BinaryField, primeSquareRoot } from './fields.ts';

export const UNCOMPRESSED = 4;
const EVEN = 2;

const fromBigEndian = (bytes: Uint8Array): bigint =>
  bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n);

const toBigEndian = (value: bigint, length: number): number[] =>
  Array.from({ length }, (_, index) => Number((value >> BigInt(8 * (length - 1 - index))) & 255n));

export const coordinateBytes = (curve: Curve): number => curve.lengths.publicKey - 1;

/** Which of the two points above x this is: the low bit of y, or in a binary field of y/x. */
function yBit(curve: Curve, x: bigint, y: bigint): number {
  if (curve.family !== 'binary') {
    return Number(y & 1n);
  }
  const field = new BinaryField(equations[curve.name].modulus);
  return Number(field.multiply(y, field.invert(x)) & 1n);
}

/** The y of both points above x. */
function ordinates(curve: Curve, x: bigint): [bigint, bigint] {
  const { modulus, a, b } = equations[curve.name];
  if (curve.family !== 'binary') {
    const y = primeSquareRoot(((x * x + a) * x + b) % modulus, modulus);
    return [y, modulus - y];
  }
  // With y = xz, the curve y^2 + xy = x^3 + ax^2 + b becomes z^2 + z = x + a + b/x^2.
  const field = new BinaryField(modulus);
  const z = field.halfTrace(x ^ a ^ field.multiply(b, field.invert(field.square(x))));
  const y = field.multiply(x, z);
  return [y, y ^ x];
}

export function compress(curve: Curve, uncompressed: Uint8Array): Bytes {
  const x = uncompressed.subarray(1, 1 + coordinateBytes(curve));
  const y = uncompressed.subarray(1 + x.length);
  return Uint8Array.of(EVEN | yBit(curve, fromBigEndian(x), fromBigEndian(y)), ...x);
}

export function decompress(curve: Curve, compressed: Uint8Array): Bytes {
  const xBytes = compressed.subarray(1);
  const x = fromBigEndian(xBytes);
  const [first, second] = ordinates(curve, x);
  const y = yBit(curve, x, first) === (compressed[0] & 1) ? first : second;
  return Uint8Array.of(UNCOMPRESSED, ...xBytes, ...toBigEndian(y, xBytes.length));
}
