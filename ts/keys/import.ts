// Finds out what form a key has, and hands it to that form's reader.
import { adviceFor, asBytes, kindOf, lengthOf } from '../bytes.ts';
import type { CurveName } from '../names.ts';
import type { Bytes, BytesLike } from '../types.ts';
import { readDer } from './asn1.ts';
import { INTEGER, LONG_FORM, OBJECT_IDENTIFIER, SEQUENCE } from './der.ts';
import { checkSize, unreadable } from './failures.ts';
import { importJwk } from './jwk.ts';
import { type CheckedKey, checkKey } from './key.ts';
import { importText } from './text.ts';

/** The text or the bytes of a key file, or a JSON Web Key. */
export type KeyInput =
  | string
  | BytesLike
  | {
      /** Marks the object as a JWK. It is optional so that WebCrypto's `JsonWebKey` fits. */
      readonly kty?: string;
    }
  | Readonly<Record<string, unknown>>;

/** A key in the forms that `keygen` gives. */
export interface ImportedKey {
  /** For `getCurve`. */
  curve: CurveName;
  /** Compressed, on a SEC 1 curve. */
  publicKey: Bytes;
  /** Absent if the input held only a public key. */
  secretKey?: Bytes;
}

/** The tag of a SEQUENCE is also the digit 0, but in DER a tag or length that is no text soon follows. */
const looksLikeDer = (bytes: Uint8Array): boolean =>
  bytes[0] === SEQUENCE &&
  ([INTEGER, OBJECT_IDENTIFIER].some((tag) => bytes[2] === tag || bytes[4] === tag) ||
    (bytes[1] >= LONG_FORM && bytes[1] <= LONG_FORM + 4));

/** Takes over the copy: it is decoded in place and then wiped. */
function importCopy(copy: Uint8Array): CheckedKey {
  try {
    checkSize(copy.length);
    return looksLikeDer(copy) ? checkKey(readDer(copy)) : importText(copy);
  } finally {
    copy.fill(0);
  }
}

function importAny(input: unknown): CheckedKey {
  if (typeof input === 'string') {
    checkSize(input.length);
    // A SEQUENCE, the tag of an OID, and a byte that was not UTF-8.
    if (input.startsWith('0') && input.includes('\x06') && input.includes('\ufffd')) {
      throw unreadable('DER that was decoded as text', 'read the file as bytes, with no encoding');
    }
    return importCopy(new TextEncoder().encode(input));
  }
  const kind = kindOf(input);
  if (kind === 'Object') {
    return importJwk(input as Record<string, unknown>);
  }
  if (kind === 'ArrayBuffer' || ArrayBuffer.isView(input)) {
    const bytes = asBytes(input, 'input');
    checkSize(lengthOf(bytes));
    return importCopy(new Uint8Array(bytes));
  }
  const advice = /Key/.test(kind) ? 'export it as a JWK first' : adviceFor(kind);
  throw new TypeError(
    `input must be a string, a Uint8Array, an ArrayBuffer or a JWK, but is ${kind}: ${advice}`,
  );
}

/**
 * Reads PEM, DER, a JWK or an OpenSSH Ed25519 key. It checks that a public key is usable, and that
 * a stored public part matches its secret.
 */
export function importKey(input: KeyInput): ImportedKey {
  const { curve, ...parts } = importAny(input);
  return { curve: curve.name as CurveName, ...parts };
}
