// Finds out what form a key has, and hands it to that form's reader.
import { adviceFor, asBytes, kindOf, lengthOf } from '../bytes.ts';
import type { CurveName } from '../names.ts';
import type { Bytes, BytesLike } from '../types.ts';
import { readDer } from './asn1.ts';
import { INTEGER, LONG_FORM, OBJECT_IDENTIFIER, SEQUENCE } from './der.ts';
import { checkSize, malformed, severalKeys, unreadable } from './failures.ts';
import { findJwk, importJwk } from './jwk.ts';
import { type CheckedKey, checkKey } from './key.ts';
import { readOpensshPublic, ED25519 as SSH_TYPE } from './openssh.ts';
import { findBlocks, readPem, SPACE } from './pem.ts';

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

const FORMS = 'importKey reads PEM, DER, JWK and OpenSSH Ed25519 keys';

/** What else people hold, each with its pattern, its name and the way on. */
const MISTAKES: [RegExp, string, string][] = [
  [/^\s*$/, 'empty', FORMS],
  [/^\ufffd{0,2}(?:[ -~\r\n]\0){8}|^\ufffd{0,2}(?:\0[ -~\r\n]){8}/, 'UTF-16', 'save it as UTF-8'],
  [/BEGIN SSH2/, 'an RFC 4716 key', 'convert it with `ssh-keygen -i -f FILE`'],
  [/PuTTY-User-Key/, 'a PuTTY key', 'convert it with `puttygen FILE -O private-openssh-new`'],
  [/(?:BEGIN|END)\s[A-Z\s]{0,30}KEY/i, 'damaged PEM', 'it needs a line that starts -----BEGIN'],
  [/\bkty\b|^\s*\{/, 'not a JWK', 'it must be JSON, with a member "kty" in plain double quotes'],
  [/^(?:0x)?[\da-f:\s]+$/i, 'bare hex', `${FORMS}; decode a raw key and pass it to its curve`],
  [/^[\w.~\\/:-]{1,200}\.(?:pem|key|pub|der|jwk|json)$/i, 'a file name', 'pass its contents'],
  [/^(?=.*[._~\\-])(?:[.~]{0,2}\/|[a-z]:\\)[\w.\\/-]{1,200}$/i, 'a path', 'pass its contents'],
  [/^[\w+/=\s-]{40,}$/, 'bare base64', 'decode it, or restore its BEGIN and END lines'],
];

/** The tag of a SEQUENCE is also the digit 0, but in DER a tag or length that is no text soon follows. */
const looksLikeDer = (bytes: Uint8Array): boolean =>
  bytes[0] === SEQUENCE &&
  ([INTEGER, OBJECT_IDENTIFIER].some((tag) => bytes[2] === tag || bytes[4] === tag) ||
    (bytes[1] >= LONG_FORM && bytes[1] <= LONG_FORM + 4));

function withoutKey(text: string): Error {
  if (/"kty\\?"/.test(text)) {
    return malformed(
      'JWK',
      'it is not one valid JSON object; look for a lost brace or a stray comma',
    );
  }
  const [, what, advice] = MISTAKES.find(([pattern]) => pattern.test(text)) ?? [];
  return unreadable(
    what ?? 'not a key file',
    advice ?? `${FORMS}; a raw key goes straight to its curve`,
  );
}

/** A text may hold one key in several forms. Of different keys, other readers might pick another. */
function onlyKey(keys: CheckedKey[]): CheckedKey {
  const names = new Set(keys.map(({ curve, publicKey }) => `${curve.name} ${publicKey}`));
  if (names.size > 1) {
    throw severalKeys(names.size);
  }
  return keys.find(({ secretKey }) => secretKey !== undefined) ?? keys[0];
}

/** Adds the keys in a text to those already found. */
function readText(text: string, keys: CheckedKey[]): void {
  const jwk = findJwk(text);
  // An object with no public part may be just the wrapper of a key in another form.
  if (jwk?.x !== undefined) {
    keys.push(importJwk(jwk));
  }
  // Beside a key, a line of another type is only text.
  const line = keys.length === 0 || text.includes(SSH_TYPE) ? readOpensshPublic(text) : undefined;
  if (line !== undefined) {
    keys.push(checkKey(line));
  }
  if (keys.length > 0) {
    return;
  }
  if (jwk === undefined) {
    throw withoutKey(text);
  }
  // This names what the object lacks.
  keys.push(importJwk(jwk));
}

function importText(bytes: Uint8Array): CheckedKey {
  const blocks = findBlocks(bytes);
  const keys = blocks.length > 0 ? [checkKey(readPem(blocks))] : [];
  let chosen: CheckedKey | undefined;
  try {
    // A secret in PEM never becomes a string.
    for (const { body } of blocks) {
      body.fill(SPACE);
    }
    readText(new TextDecoder().decode(bytes), keys);
    chosen = onlyKey(keys);
    return chosen;
  } finally {
    for (const { secretKey } of keys.filter((key) => key !== chosen)) {
      secretKey?.fill(0);
    }
  }
}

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
