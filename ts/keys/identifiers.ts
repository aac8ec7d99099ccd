// Registered identifiers: RFC 5480 and RFC 8410 for OIDs, RFC 7518 and RFC 8037 for JWK names.
import { encodeOid } from './der.ts';

/** id-ecPublicKey, whose parameter names a SEC 1 curve. */
export const EC_PUBLIC_KEY = '1.2.840.10045.2.1';

/** Curves whose OID is the parameter of id-ecPublicKey. */
export const SEC1_OIDS: Record<string, string> = {
  p256: '1.2.840.10045.3.1.7',
  p384: '1.3.132.0.34',
  p521: '1.3.132.0.35',
  b163: '1.3.132.0.15',
  b233: '1.3.132.0.27',
  b283: '1.3.132.0.17',
  b409: '1.3.132.0.37',
  b571: '1.3.132.0.39',
};

/** Curves whose OID is itself the algorithm. */
export const RFC8410_OIDS: Record<string, string> = {
  x25519: '1.3.101.110',
  ed25519: '1.3.101.112',
};

export const JWK_NAMES: Record<string, string> = {
  x25519: 'X25519',
  ed25519: 'Ed25519',
  p256: 'P-256',
  p384: 'P-384',
  p521: 'P-521',
};

/** The next two tables serve only to say what a refused key is. */
export const FOREIGN_CURVE_OIDS: Record<string, string> = {
  X448: '1.3.101.111',
  Ed448: '1.3.101.113',
  secp256k1: '1.3.132.0.10',
  'P-192': '1.2.840.10045.3.1.1',
  'P-224': '1.3.132.0.33',
  brainpoolP256r1: '1.3.36.3.3.2.8.1.1.7',
  brainpoolP384r1: '1.3.36.3.3.2.8.1.1.11',
  brainpoolP512r1: '1.3.36.3.3.2.8.1.1.13',
  SM2: '1.2.156.10197.1.301',
};

export const FOREIGN_ALGORITHM_OIDS: Record<string, string> = {
  'an RSA key': '1.2.840.113549.1.1.1',
  'an RSA-PSS key': '1.2.840.113549.1.1.10',
  'a DSA key': '1.2.840.10040.4.1',
  'a finite-field Diffie-Hellman key': '1.2.840.113549.1.3.1',
};

export const isOid = (contents: Uint8Array, dotted: string): boolean =>
  contents.join() === encodeOid(dotted).join();

export const nameOfOid = (contents: Uint8Array, oids: Record<string, string>): string | undefined =>
  Object.keys(oids).find((name) => isOid(contents, oids[name]));
