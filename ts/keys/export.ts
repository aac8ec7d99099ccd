import { asBytes, lengthOf, viewOf } from '../bytes.ts';
import { invalidArgument } from '../errors.ts';
import type { Bytes, BytesLike } from '../types.ts';
import { writeDer } from './asn1.ts';
import { type Jwk, writeJwk } from './jwk.ts';
import { type CheckedKey, checkKey } from './key.ts';
import { writePem } from './pem.ts';

/** What `exportKey` writes: text, bytes or an object. */
export type KeyFormat = 'pem' | 'der' | 'jwk';

/** A curve's name and one or both keys. If there is a secret key, it is what is written. */
export type ExportableKey =
  | {
      /** A name or an alias. */
      curve: string;
      /** The key to write. */
      secretKey: BytesLike;
      /** If given, it must match the secret key. */
      publicKey?: BytesLike;
    }
  | {
      /** A name or an alias. */
      curve: string;
      /** If given, it is written instead. */
      secretKey?: BytesLike;
      /** The key to write. */
      publicKey: BytesLike;
    };

const MEMBERS = ['curve', 'secretKey', 'publicKey'];
const FORMATS = ['pem', 'der', 'jwk'];

function optionalBytes(value: unknown, name: string): Uint8Array | undefined {
  if (value === undefined) {
    return undefined;
  }
  const bytes = asBytes(value, name);
  // A detached buffer has no length, and cannot be viewed.
  return lengthOf(bytes) === 0 ? new Uint8Array(0) : viewOf(bytes, 0, lengthOf(bytes));
}

function checkArgument(key: ExportableKey): CheckedKey {
  const { curve } = key ?? {};
  if (typeof curve !== 'string') {
    throw new TypeError("key must be an object whose curve is a name, such as 'p256' or p256.name");
  }
  // A misspelt secretKey would silently give a public key.
  const stray = Object.keys(key).find((name) => !MEMBERS.includes(name));
  if (stray !== undefined) {
    throw invalidArgument(`unknown member "${stray}"; a key has: ${MEMBERS.join(', ')}`);
  }
  const secretKey = optionalBytes(key.secretKey, 'secretKey');
  const publicKey = optionalBytes(key.publicKey, 'publicKey');
  if (secretKey === undefined && publicKey === undefined) {
    throw invalidArgument('key needs a secretKey or a publicKey');
  }
  return checkKey({ curve, secretKey, publicKeys: publicKey ? [publicKey] : [] });
}

function write(key: CheckedKey, format: KeyFormat): string | Bytes | Jwk {
  if (format === 'jwk') {
    return writeJwk(key);
  }
  const der = writeDer(key);
  if (format === 'der') {
    return der;
  }
  const pem = writePem(key.secretKey ? 'PRIVATE KEY' : 'PUBLIC KEY', der);
  der.fill(0);
  return pem;
}

/** Writes PEM text: PKCS #8 for a secret key, and SubjectPublicKeyInfo for a public key. */
export function exportKey(key: ExportableKey, format: 'pem'): string;
/** Writes DER bytes: PKCS #8 for a secret key, and SubjectPublicKeyInfo for a public key. */
export function exportKey(key: ExportableKey, format: 'der'): Bytes;
/** Writes a JSON Web Key, which is the only form for a curve with no registered identifier. */
export function exportKey(key: ExportableKey, format: 'jwk'): Jwk;
/** Writes a key in a format that is chosen at run time. */
export function exportKey(key: ExportableKey, format: KeyFormat): string | Bytes | Jwk;
export function exportKey(key: ExportableKey, format: KeyFormat): string | Bytes | Jwk {
  if (!FORMATS.includes(format)) {
    throw invalidArgument(`format must be one of: ${FORMATS.join(', ')}`);
  }
  const checked = checkArgument(key);
  try {
    return write(checked, format);
  } finally {
    checked.secretKey?.fill(0);
  }
}
