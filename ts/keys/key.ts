// A key between its file and its curve: what a file claims, and the checks that make it a key.
import { XlineError } from '../errors.ts';
import { getCurve } from '../get-curve.ts';
import type { Bytes, Curve, Sec1Curve } from '../types.ts';
import { compress } from './points.ts';

/** What a reader found. Nothing is checked yet, and the bytes are views of the reader's input. */
export interface StoredKey {
  curve: string;
  secretKey?: Uint8Array;
  /** A file can hold the public key more than once. It has at least one if it has no secret. */
  publicKeys: Uint8Array[];
}

/** A checked key in its own buffers, in the forms that `keygen` gives. */
export interface CheckedKey {
  curve: Curve;
  publicKey: Bytes;
  secretKey?: Bytes;
}

/** Reading or writing a weak curve's key is harmless. `getCurve` still refuses to use it. */
export const curveNamed = (name: string): Curve => getCurve(name, { minSecurityLevel: 0 });

export const isSec1 = (curve: Curve): curve is Sec1Curve =>
  curve.family === 'weierstrass' || curve.family === 'binary';

export const arePublicBytesEqual = (first: Uint8Array, second: Uint8Array): boolean =>
  first.length === second.length && first.every((byte, index) => byte === second[index]);

function checkPublic(curve: Curve, key: Uint8Array): Bytes {
  const usual = curve.lengths.publicKey;
  if (curve.isValidPublicKey(key)) {
    return key.length === usual ? new Uint8Array(key) : compress(curve, key);
  }
  const lengths = isSec1(curve) ? [usual, 2 * usual - 1] : [usual];
  throw new XlineError(
    'INVALID_PUBLIC_KEY',
    lengths.includes(key.length)
      ? `this is not a usable ${curve.name} public key: it is wrongly encoded, is not on the curve or has small order`
      : `a public key for ${curve.name} has ${lengths.join(' or ')} bytes, not ${key.length}`,
  );
}

/** Restores a SEC 1 key's dropped zeros, and leaves out the public half of a 64-byte Ed25519 key. */
function atFullWidth(curve: Curve, secretKey: Uint8Array): Bytes {
  const copy = new Uint8Array(curve.lengths.secretKey);
  const kept = secretKey.subarray(0, copy.length);
  copy.set(kept, copy.length - kept.length);
  return copy;
}

export function checkKey({ curve: name, secretKey, publicKeys }: StoredKey): CheckedKey {
  const curve = curveNamed(name);
  if (secretKey === undefined) {
    return { curve, publicKey: checkPublic(curve, publicKeys[0]) };
  }
  const publicKey = curve.getPublicKey(secretKey);
  for (const stored of publicKeys) {
    const isUncompressed = isSec1(curve) && stored.length > publicKey.length;
    const derived = isUncompressed ? curve.getPublicKey(secretKey, false) : publicKey;
    if (!arePublicBytesEqual(stored, derived)) {
      throw new XlineError(
        'INVALID_SECRET_KEY',
        `the public part of this ${curve.name} key does not match its secret part`,
      );
    }
  }
  return { curve, publicKey, secretKey: atFullWidth(curve, secretKey) };
}
