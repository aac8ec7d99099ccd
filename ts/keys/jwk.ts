// JSON Web Keys: type EC (RFC 7518) for SEC 1 curves, and type OKP (RFC 8037) for the rest.
import { XlineError } from '../errors.ts';
import type { Curve } from '../types.ts';
import { fromBase64InPlace, toBase64, URL_SAFE } from './base64.ts';
import { joined } from './der.ts';
import { checkSize, malformed, notElliptic, unreadable } from './failures.ts';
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

export type Members = Readonly<Record<string, unknown>>;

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

export const isSet = ({ kty, keys }: Members): boolean =>
  kty === undefined && Array.isArray(keys) && keys.some((key) => key?.kty !== undefined);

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
