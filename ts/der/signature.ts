// ECDSA signatures in strict DER: SEQUENCE { INTEGER r, INTEGER s }. Both are public.
import type { Bytes } from '../types.ts';

const SEQUENCE = 0x30;
const INTEGER = 0x02;
const ONE_LENGTH_BYTE = 0x81;

function encodeInteger(value: Uint8Array): number[] {
  const first = value.findIndex((byte) => byte !== 0);
  const digits = first < 0 ? [0] : [...(value[first] < 0x80 ? [] : [0]), ...value.subarray(first)];
  return [INTEGER, digits.length, ...digits];
}

export function signatureToDer(compact: Uint8Array): Bytes {
  const half = compact.length / 2;
  const body = [
    ...encodeInteger(compact.subarray(0, half)),
    ...encodeInteger(compact.subarray(half)),
  ];
  return Uint8Array.from([
    SEQUENCE,
    ...(body.length < 0x80 ? [] : [ONE_LENGTH_BYTE]),
    body.length,
    ...body,
  ]);
}

/** Reads r and s loosely, and accepts them only if writing them back gives the very same bytes. */
export function signatureFromDer(der: Uint8Array, scalarBytes: number): Uint8Array | undefined {
  const compact = new Uint8Array(2 * scalarBytes);
  let position = der[1] === ONE_LENGTH_BYTE ? 3 : 2;
  for (const end of [scalarBytes, 2 * scalarBytes]) {
    const start = position + 2;
    position = start + (der[position + 1] ?? 0);
    const digits = der.subarray(Math.max(start, position - scalarBytes), position);
    compact.set(digits, end - digits.length);
  }
  const canonical = signatureToDer(compact);
  return canonical.length === der.length && canonical.every((byte, index) => byte === der[index])
    ? compact
    : undefined;
}
