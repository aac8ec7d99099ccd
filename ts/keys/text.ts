// Finds the one key in a text: as PEM, as a JWK or as an OpenSSH line.
import { malformed, severalKeys, unreadable } from './failures.ts';
import { findJwk, importJwk } from './jwk.ts';
import { type CheckedKey, checkKey } from './key.ts';
import { readOpensshPublic, ED25519 as SSH_TYPE } from './openssh.ts';
import { findBlocks, readPem, SPACE } from './pem.ts';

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

/** Decodes the bytes in place. */
export function importText(bytes: Uint8Array): CheckedKey {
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
