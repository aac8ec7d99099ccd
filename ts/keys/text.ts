// Finds the one key in a text: as PEM, as a JWK or as an OpenSSH line.
import { malformed, severalKeys, unreadable } from './failures.ts';
import { importJwk } from './jwk.ts';
import { brokenJson, findJwks, holdsJwk } from './jwk-text.ts';
import { type CheckedKey, checkKey } from './key.ts';
import { readOpensshPublic, ED25519 as SSH_TYPE } from './openssh.ts';
import { type Block, findBlocks, pemWithoutKey, readPem, SPACE } from './pem.ts';

const NO_BREAK_SPACE = 0xa0;
const ASCII_END = 0x80;

const FORMS = 'importKey reads PEM, DER, JWK and OpenSSH Ed25519 keys';

/** What else people hold, each with its pattern, its name and the way on. */
const MISTAKES: [RegExp, string, string][] = [
  [/^\s*$/, 'empty', FORMS],
  [/BEGIN SSH2/, 'an RFC 4716 key', 'convert it with `ssh-keygen -i -f FILE`'],
  [/PuTTY-User-Key/, 'a PuTTY key', 'convert it with `puttygen FILE -O private-openssh-new`'],
  [/(?:BEGIN|END)\s[A-Z\s]{0,30}KEY/i, 'damaged PEM', 'it needs a line that starts -----BEGIN'],
  [/\bkty\b|^\s*\{/, 'not a JWK', 'it must be JSON, with a member "kty" in plain double quotes'],
  [/^(?:0x)?[\da-f:\s]+$/i, 'bare hex', `${FORMS}; decode a raw key and pass it to its curve`],
  [/^[\w.~\\/:-]{1,200}\.(?:pem|key|pub|der|jwk|json|p8)$/i, 'a file name', 'pass its contents'],
  [/^(?=.*[._~\\-])(?:[.~]{0,2}\/|[a-z]:\\)[\w.\\/-]{1,200}$/i, 'a path', 'pass its contents'],
  [/^[\w+/=\s-]{40,}$/, 'bare base64', 'decode it, or restore its BEGIN and END lines'],
];

function withoutKey(text: string, blocks: Block[]): Error {
  if (blocks.length > 0) {
    return pemWithoutKey(blocks);
  }
  if (/"kty\\?"/.test(text)) {
    return brokenJson();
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

/** The end of a key that follows base64, where every whole block is blank. */
const STRAY_END = /KEY-----(?<=[\w+/]{40}[^-]{0,120}-----END [A-Z ]{1,24}-----)/;

/** Adds the keys in a text, whose blocks are blank, to those already found. */
function readText(text: string, blocks: Block[], keys: CheckedKey[]): void {
  if (STRAY_END.test(text)) {
    throw malformed('PEM', 'its END line has no line before it that starts -----BEGIN');
  }
  const jwks = findJwks(text, keys.length > 0);
  for (const jwk of jwks.filter(holdsJwk)) {
    keys.push(importJwk(jwk));
  }
  // Beside a key, a line of another type is only text.
  if (keys.length === 0 || text.includes(SSH_TYPE)) {
    keys.push(...readOpensshPublic(text).map((line) => checkKey(line)));
  }
  if (keys.length > 0) {
    return;
  }
  if (jwks.length === 0) {
    throw withoutKey(text, blocks);
  }
  // This names what the object lacks.
  keys.push(importJwk(jwks[0]));
}

/** A key's characters are ASCII, so this reads UTF-16, which Windows PowerShell writes. */
function dropZerosInPlace(bytes: Uint8Array): Uint8Array {
  let length = 0;
  for (const byte of bytes) {
    // In UTF-8 this byte never follows ASCII.
    const isNoBreakSpace = byte === NO_BREAK_SPACE && bytes[length - 1] < ASCII_END;
    if (byte !== 0) {
      bytes[length++] = isNoBreakSpace ? SPACE : byte;
    }
  }
  return bytes.subarray(0, length);
}

/** Decodes the input in place. */
export function importText(input: Uint8Array): CheckedKey {
  const bytes = dropZerosInPlace(input);
  const blocks = findBlocks(bytes);
  const keys: CheckedKey[] = [];
  let chosen: CheckedKey | undefined;
  try {
    for (const stored of readPem(blocks)) {
      keys.push(checkKey(stored));
    }
    // A secret in PEM never becomes a string.
    for (const { body } of blocks) {
      body.fill(SPACE);
    }
    readText(new TextDecoder().decode(bytes), blocks, keys);
    chosen = onlyKey(keys);
    return chosen;
  } finally {
    for (const { secretKey } of keys.filter((key) => key !== chosen)) {
      secretKey?.fill(0);
    }
  }
}
