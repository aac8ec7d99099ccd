// PEM (RFC 7468), however it was pasted. It is read as bytes, since a string could not be wiped.
import { readCurveParameters, readDer } from './asn1.ts';
import { fromBase64InPlace, STANDARD, toBase64 } from './base64.ts';
import { DerReader } from './der.ts';
import {
  atMostTwo,
  certificate,
  encryptedForOpenssl,
  malformed,
  notElliptic,
  unreadable,
} from './failures.ts';
import type { StoredKey } from './key.ts';
import { readOpensshSecret } from './openssh.ts';

export interface Block {
  label: string;
  body: Uint8Array;
}

const LINE_LENGTH = 64;
const LONGEST_LABEL = 40;
const DASHES = '-----';
const BEGIN = `${DASHES}BEGIN`;
const END = `${DASHES}END`;

export const SPACE = 0x20;
const BACKSLASH = 0x5c;
const ESCAPED_BLANKS = [0x6e, 0x72, 0x74];
const LOWER_U = 0x75;
const CODE_ESCAPE_LENGTH = 6;
/** The bytes of a no-break space, and the > of a quoted email. */
const MARGIN_BYTES = [0xc2, 0xa0, 0x3e];

/** No base64 digit is a dash, so the search treats all digits alike. */
function find(text: Uint8Array, marker: string, from: number): number {
  const codes = new TextEncoder().encode(marker);
  let start = text.indexOf(codes[0], from);
  while (start >= 0 && !codes.every((code, index) => text[start + index] === code)) {
    start = text.indexOf(codes[0], start + 1);
  }
  return start;
}

/** The label after the marker at `start`, and where its line ends. */
function readBoundary(text: Uint8Array, start: number, marker: string): [string, number] {
  const end = find(text, DASHES, start + marker.length);
  const label = text.subarray(start + marker.length, end);
  // A longer label would be the key itself, after a line that lost its dashes.
  if (end < 0 || label.length > LONGEST_LABEL) {
    throw malformed('PEM', `its ${marker} line does not end with five dashes`);
  }
  return [new TextDecoder().decode(label).replace(/\s+/g, ' ').trim(), end + DASHES.length];
}

export function findBlocks(text: Uint8Array): Block[] {
  const blocks: Block[] = [];
  for (let begin = find(text, BEGIN, 0); begin >= 0;) {
    const [label, bodyStart] = readBoundary(text, begin, BEGIN);
    const bodyEnd = find(text, END, bodyStart);
    if (bodyEnd < 0) {
      throw malformed('PEM', `it is cut short, and has no ${END} line`);
    }
    const [endLabel, after] = readBoundary(text, bodyEnd, END);
    if (endLabel !== label) {
      throw malformed('PEM', 'its BEGIN and END lines have different labels');
    }
    blocks.push({ label, body: text.subarray(bodyStart, bodyEnd) });
    begin = find(text, BEGIN, after);
  }
  return blocks;
}

/** The character of an escape such as `\u003d`, which some JSON writers use for `=` and `+`. */
function escapedCode(body: Uint8Array, backslash: number): number | undefined {
  const text = new TextDecoder().decode(body.subarray(backslash, backslash + CODE_ESCAPE_LENGTH));
  return /^\\u00[23][\da-f]$/i.test(text) ? Number.parseInt(text.slice(2), 16) : undefined;
}

/** Drops white space, margins, backslashes and \n, \r and \t. Every digit takes the last branch. */
function squeezeInPlace(body: Uint8Array): Uint8Array {
  let length = 0;
  for (let index = 0; index < body.length; index++) {
    const character = body[index];
    if (character === BACKSLASH) {
      const code = body[index + 1] === LOWER_U ? escapedCode(body, index) : undefined;
      if (code === undefined) {
        index += ESCAPED_BLANKS.includes(body[index + 1]) ? 1 : 0;
      } else {
        body[length++] = code;
        index += CODE_ESCAPE_LENGTH - 1;
      }
    } else if (character > SPACE && !MARGIN_BYTES.includes(character)) {
      body[length++] = character;
    }
  }
  return body.subarray(0, length);
}

function decode({ body }: Block): Uint8Array {
  // Only OpenSSL's old encryption puts headers in a key's block.
  if (find(body, '-Type:', 0) >= 0) {
    throw encryptedForOpenssl();
  }
  const bytes = fromBase64InPlace(squeezeInPlace(body), STANDARD);
  if (bytes === undefined) {
    throw malformed('PEM', 'its body is not base64: a character is stray or missing');
  }
  return bytes;
}

export function pemWithoutKey(blocks: Block[]): Error {
  if (blocks.some(({ label }) => label.includes('CERTIFICATE'))) {
    return certificate();
  }
  if (blocks.some(({ label }) => label.startsWith('PGP'))) {
    return unreadable('an OpenPGP block', 'xline reads PEM, DER, JWK and OpenSSH keys');
  }
  const hasParameters = blocks.some(({ label }) => label.endsWith('PARAMETERS'));
  return unreadable(
    hasParameters ? 'PEM with parameters but no key' : 'PEM with no key',
    'it needs a PRIVATE KEY, EC PRIVATE KEY, OPENSSH PRIVATE KEY or PUBLIC KEY block',
  );
}

const holdsKey = ({ label }: Block): boolean => /(PRIVATE|PUBLIC) KEY$/.test(label);

function readKeyBlock(block: Block, curve?: string): StoredKey {
  const [kind] = block.label.split(' ');
  if (kind === 'RSA' || kind === 'DSA') {
    throw notElliptic(kind === 'RSA' ? 'an RSA key' : 'a DSA key');
  }
  if (kind === 'ENCRYPTED') {
    throw encryptedForOpenssl();
  }
  if (kind === 'OPENSSH') {
    return readOpensshSecret(decode(block));
  }
  const key = readDer(decode(block), curve);
  if (block.label.endsWith('PRIVATE KEY') !== (key.secretKey !== undefined)) {
    throw malformed('PEM', 'its label and its contents disagree on whether the key is private');
  }
  return key;
}

/** The keys among the blocks. Others, such as certificates, are passed over. */
export function readPem(blocks: Block[]): StoredKey[] {
  const keys = atMostTwo(blocks.filter(holdsKey));
  const parameters = keys[0] && blocks.find(({ label }) => label === 'EC PARAMETERS');
  const curve = parameters && readCurveParameters(new DerReader(decode(parameters)));
  return keys.map((block) => readKeyBlock(block, curve));
}

export function writePem(label: string, der: Uint8Array): string {
  const digits = toBase64(der, STANDARD);
  const lines = [`${BEGIN} ${label}${DASHES}`];
  for (let start = 0; start < digits.length; start += LINE_LENGTH) {
    lines.push(digits.slice(start, start + LINE_LENGTH));
  }
  return [...lines, `${END} ${label}${DASHES}`, ''].join('\n');
}
