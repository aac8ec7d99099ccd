// JSON Web Keys: type EC (RFC 7518) for SEC 1 curves, and type OKP (RFC 8037) for the rest.
import { XlineError } from '../errors.ts';
import type { Curve } from '../types.ts';
import { fromBase64InPlace, toBase64, URL_SAFE } from './base64.ts';
import { joined } from './der.ts';
import { atMostTwo, checkSize, malformed, notElliptic, unreadable } from './failures.ts';
import { JWK_NAMES } from './identifiers.ts';
import { type CheckedKey, checkKey, curveNamed, isSec1 } from './key.ts';
import { coordinateBytes, decompress, UNCOMPRESSED } from './points.ts';

/** A JSON Web Key as `exportKey` writes it. */
export type Jwk = {
  /** `EC` on SEC 1 curves, and `OKP` on the rest. */
  kty: 'EC' | 'OKP';
  /** The curve's registered name, or else xline's name for it. */
  crv: string;
  /** The public key, or on SEC 1 curves its x coordinate, in base64url. */
  x: string;
  /** On SEC 1 curves. */
  y?: string;
  /** The secret key. */
  d?: string;
};

type Members = Readonly<Record<string, unknown>>;

const typeOf = (curve: Curve): Jwk['kty'] => (isSec1(curve) ? 'EC' : 'OKP');

function textMember(jwk: Members, name: string): string {
  const value = jwk[name];
  if (typeof value !== 'string') {
    throw malformed('JWK', `"${name}" is ${value === undefined ? 'missing' : 'not a string'}`);
  }
  checkSize(value.length);
  return value;
}

function decodeMember(text: Uint8Array, name: string): Uint8Array {
  const bytes = fromBase64InPlace(text, URL_SAFE);
  if (bytes === undefined) {
    throw malformed('JWK', `"${name}" is not base64url`);
  }
  return bytes;
}

const encodedMember = (jwk: Members, name: string): Uint8Array =>
  new TextEncoder().encode(textMember(jwk, name));

function readCoordinate(jwk: Members, name: string, curve: Curve): Uint8Array {
  const length = isSec1(curve) ? coordinateBytes(curve) : curve.lengths.publicKey;
  const bytes = decodeMember(encodedMember(jwk, name), name);
  if (bytes.length !== length) {
    throw new XlineError(
      'INVALID_PUBLIC_KEY',
      `"${name}" of a JWK for ${curve.name} has ${length} bytes, not ${bytes.length}`,
    );
  }
  return bytes;
}

const isSet = (jwk: Members): boolean => jwk.kty === undefined && Array.isArray(jwk.keys);

/** An object with no public part may be just the wrapper of a key in another form. */
export const holdsJwk = (jwk: Members): boolean => jwk.x !== undefined || isSet(jwk);

function readCurve(jwk: Members): Curve {
  if (isSet(jwk)) {
    throw unreadable('a JWK Set', 'pass one member of its "keys"');
  }
  const type = textMember(jwk, 'kty');
  if (type === 'RSA' || type === 'oct') {
    throw notElliptic(type === 'RSA' ? 'an RSA key' : 'a symmetric key');
  }
  if (type !== 'EC' && type !== 'OKP') {
    throw malformed('JWK', '"kty" is not EC or OKP');
  }
  const curve = curveNamed(textMember(jwk, 'crv'));
  if (type !== typeOf(curve)) {
    throw malformed('JWK', `"kty" must be ${typeOf(curve)} for ${curve.name}`);
  }
  return curve;
}

export function importJwk(jwk: Members): CheckedKey {
  const curve = readCurve(jwk);
  const x = readCoordinate(jwk, 'x', curve);
  const publicKey = isSec1(curve)
    ? joined([[UNCOMPRESSED], x, readCoordinate(jwk, 'y', curve)])
    : x;
  const stored = { curve: curve.name, publicKeys: [publicKey] };
  if (jwk.d === undefined) {
    return checkKey(stored);
  }
  const text = encodedMember(jwk, 'd');
  try {
    return checkKey({ ...stored, secretKey: decodeMember(text, 'd') });
  } finally {
    text.fill(0);
  }
}

const TYPE_MEMBER = /"kty"\s*:/g;
/** How many braces on each side of that member are tried as the ends of its object. */
const NEAREST_BRACES = 8;

/** Undefined for bad JSON, since the parser's own error quotes the text. */
function parsed(json: string): Members | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The JWKs among other braces, such as those of a wrapper or of `${NAME}`. */
function innerJwks(text: string): (Members | undefined)[] {
  const placesOf = (pattern: RegExp): number[] =>
    [...text.matchAll(pattern)].map(({ index }) => index);
  const [openings, closings] = [/\{/g, /\}/g].map(placesOf);
  return atMostTwo(placesOf(TYPE_MEMBER)).map((mark) => {
    const starts = openings.filter((place) => place < mark).slice(-NEAREST_BRACES);
    const ends = closings.filter((place) => place > mark).slice(0, NEAREST_BRACES);
    return starts
      .flatMap((start) => ends.map((end) => parsed(text.slice(start, end + 1))))
      .find((object) => object?.kty !== undefined);
  });
}

export const brokenJson = (): XlineError =>
  malformed('JWK', 'it is not one valid JSON object; look for a lost brace or a stray comma');

/** The JWKs in a text, which may have other text around them or be quoted inside it. */
export function findJwks(text: string): Members[] {
  // An environment file escapes line breaks and quotes, and an email starts its lines with >.
  // No member that is read can hold any of them.
  const quotesAreEscaped = text.includes('\\"kty\\"');
  const plain = (quotesAreEscaped ? text.replace(/\\(["\\])/g, '$1') : text).replace(
    /(?<!\\)\\+[nrt]|[\u00a0>]/g,
    ' ',
  );
  const start = Math.max(0, plain.search(/\{\s*"/));
  const outer = parsed(plain.slice(start, plain.lastIndexOf('}') + 1));
  if (outer !== undefined && (outer.kty !== undefined || isSet(outer))) {
    return [outer];
  }
  const inner = innerJwks(plain);
  const jwks = inner.filter((jwk) => jwk !== undefined);
  // Broken JSON must not hide a second key, or cut the secret off its key.
  const hasLostKey = jwks.length < inner.length && /"x"\s*:/.test(plain);
  const hasLostSecret =
    jwks.length > 0 && jwks.every(({ d }) => d === undefined) && /"d"\s*:/.test(plain);
  if (hasLostKey || (outer === undefined && hasLostSecret)) {
    throw brokenJson();
  }
  return jwks;
}

export function writeJwk({ curve, publicKey, secretKey }: CheckedKey): Jwk {
  const encode = (bytes: Uint8Array): string => toBase64(bytes, URL_SAFE);
  const point = isSec1(curve) ? decompress(curve, publicKey).subarray(1) : publicKey;
  const xBytes = isSec1(curve) ? coordinateBytes(curve) : point.length;
  return {
    kty: typeOf(curve),
    crv: JWK_NAMES[curve.name] ?? curve.name,
    x: encode(point.subarray(0, xBytes)),
    ...(isSec1(curve) && { y: encode(point.subarray(xBytes)) }),
    ...(secretKey && { d: encode(secretKey) }),
  };
}
