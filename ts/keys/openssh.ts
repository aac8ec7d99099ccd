// OpenSSH's Ed25519 keys: the public line (RFC 8709) and the secret file (its PROTOCOL.key).
import { fromBase64InPlace, STANDARD } from './base64.ts';
import { atMostTwo, encrypted, malformed, notElliptic, unreadable } from './failures.ts';
import type { StoredKey } from './key.ts';

const FORMAT = 'OpenSSH key';
const MAGIC = 'openssh-key-v1\0';
export const ED25519 = 'ssh-ed25519';
const SECRET_BYTES = 64;

/** A key's type and its base64, among the options, host names and comment that may surround them. */
const PUBLIC_LINE = /(?:ssh|ecdsa)-[\w@.-]{1,60}\s{1,80}(AAAA[A-Za-z0-9+/=]*)/g;

/** The wire types of RFC 4251. It returns views, never copies. */
class WireReader {
  rest: Uint8Array;

  constructor(rest: Uint8Array) {
    this.rest = rest;
  }

  bytes(length: number): Uint8Array {
    if (length > this.rest.length) {
      throw malformed(FORMAT, 'it is cut short');
    }
    const taken = this.rest.subarray(0, length);
    this.rest = this.rest.subarray(length);
    return taken;
  }

  integer(): number {
    return this.bytes(4).reduce((value, byte) => 256 * value + byte, 0);
  }

  string(): Uint8Array {
    return this.bytes(this.integer());
  }

  name(): string {
    return new TextDecoder().decode(this.string());
  }

  finish(): void {
    if (this.rest.length > 0) {
      throw malformed(FORMAT, 'extra bytes follow it');
    }
  }
}

function refusedType(type: string): Error {
  if (type.includes('-cert-')) {
    return unreadable('an OpenSSH certificate, not a key', 'use the key that it certifies');
  }
  if (type.startsWith('sk-')) {
    return unreadable('an OpenSSH security key', 'its secret stays in the hardware');
  }
  if (type.startsWith('ecdsa-')) {
    return unreadable(
      'an OpenSSH ECDSA key',
      'convert a public one with `ssh-keygen -e -m PKCS8 -f FILE`, and a copy of a private one with `ssh-keygen -p -m PKCS8 -f FILE`',
    );
  }
  if (type === 'ssh-rsa' || type === 'ssh-dss') {
    return notElliptic(type === 'ssh-rsa' ? 'an RSA key' : 'a DSA key');
  }
  return malformed(FORMAT, `its type is not ${ED25519}`);
}

function readTypedPoint(reader: WireReader): Uint8Array {
  const type = reader.name();
  if (type !== ED25519) {
    throw refusedType(type);
  }
  return reader.string();
}

function readPublicBlob(blob: Uint8Array): Uint8Array {
  const reader = new WireReader(blob);
  const publicKey = readTypedPoint(reader);
  reader.finish();
  return publicKey;
}

export function readOpensshPublic(text: string): StoredKey[] {
  // Some JSON writers escape these two digits.
  const plain = text.replaceAll('\\/', '/').replace(/\\u002b/gi, '+');
  return atMostTwo([...plain.matchAll(PUBLIC_LINE)]).map(([, digits]) => {
    const blob = fromBase64InPlace(new TextEncoder().encode(digits), STANDARD);
    if (blob === undefined) {
      throw malformed(FORMAT, 'its base64 has a character too many or too few');
    }
    return { curve: 'ed25519', publicKeys: [readPublicBlob(blob)] };
  });
}

function readSecretSection(section: WireReader, outerPublicKey: Uint8Array): StoredKey {
  const check = section.integer();
  if (section.integer() !== check) {
    throw malformed(FORMAT, 'its two check numbers differ');
  }
  const publicKeys = [outerPublicKey, readTypedPoint(section)];
  // The seed and then the public key once more, which the curve itself compares.
  const secretKey = section.string();
  if (secretKey.length !== SECRET_BYTES) {
    throw malformed(FORMAT, `its secret has ${secretKey.length} bytes, not ${SECRET_BYTES}`);
  }
  section.string(); // The comment.
  if (!section.rest.every((byte, index) => byte === index + 1)) {
    throw malformed(FORMAT, 'its padding is wrong');
  }
  return { curve: 'ed25519', secretKey, publicKeys };
}

export function readOpensshSecret(bytes: Uint8Array): StoredKey {
  const reader = new WireReader(bytes);
  if (new TextDecoder().decode(reader.bytes(MAGIC.length)) !== MAGIC) {
    throw malformed(FORMAT, 'it does not start with openssh-key-v1');
  }
  const [cipher, derivation] = [reader.name(), reader.name(), reader.string()];
  const count = reader.integer();
  if (count !== 1) {
    throw malformed(FORMAT, 'it must hold exactly one key');
  }
  // The type comes first, since decrypting an RSA key would not help.
  const publicKey = readPublicBlob(reader.string());
  if (cipher !== 'none' || derivation !== 'none') {
    throw encrypted('ssh-keygen -p -N "" -f COPY');
  }
  const section = new WireReader(reader.string());
  reader.finish();
  return readSecretSection(section, publicKey);
}
