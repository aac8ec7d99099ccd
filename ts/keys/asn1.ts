// The DER structures of keys: SubjectPublicKeyInfo (RFC 5480), PKCS #8 (RFC 5958), ECPrivateKey
// (RFC 5915), and the 25519 keys inside the first two (RFC 8410).
import { invalidArgument } from '../errors.ts';
import type { Bytes, Curve } from '../types.ts';
import {
  BIT_STRING,
  DerReader,
  element,
  encodeOid,
  explicitTag,
  INTEGER,
  implicitTag,
  joined,
  OBJECT_IDENTIFIER,
  OCTET_STRING,
  type Pieces,
  SEQUENCE,
} from './der.ts';
import {
  certificate,
  encryptedForOpenssl,
  malformed,
  notElliptic,
  unknownCurve,
  unreadable,
} from './failures.ts';
import {
  EC_PUBLIC_KEY,
  FOREIGN_ALGORITHM_OIDS,
  FOREIGN_CURVE_OIDS,
  isOid,
  nameOfOid,
  RFC8410_OIDS,
  SEC1_OIDS,
} from './identifiers.ts';
import { type CheckedKey, isSec1, type StoredKey } from './key.ts';
import { decompress } from './points.ts';

const PKCS8_VERSIONS = [0, 1];
const EC_PRIVATE_KEY_VERSION = 1;
const PKCS12_VERSION = 3;
const RFC8410_KEY_BYTES = 32;

/** ECParameters, as in a PEM block of that name. */
export function readCurveParameters(parameters: DerReader): string {
  if (parameters.nextTag === SEQUENCE) {
    throw unreadable(
      'a key with explicit curve parameters',
      'name its curve, with `openssl ec -param_enc named_curve -in FILE`',
    );
  }
  const oid = parameters.takeLast(OBJECT_IDENTIFIER, 'the name of the curve');
  const curve = nameOfOid(oid, SEC1_OIDS);
  if (curve === undefined) {
    throw unknownCurve(nameOfOid(oid, FOREIGN_CURVE_OIDS) ?? 'another named curve');
  }
  return curve;
}

function readAlgorithm(algorithm: DerReader): string {
  const oid = algorithm.take(OBJECT_IDENTIFIER, 'the algorithm');
  if (isOid(oid, EC_PUBLIC_KEY)) {
    return readCurveParameters(algorithm);
  }
  const curve = nameOfOid(oid, RFC8410_OIDS);
  if (curve !== undefined) {
    algorithm.finish('the algorithm');
    return curve;
  }
  const foreignCurve = nameOfOid(oid, FOREIGN_CURVE_OIDS);
  throw foreignCurve === undefined
    ? notElliptic(nameOfOid(oid, FOREIGN_ALGORITHM_OIDS) ?? 'a key of another algorithm')
    : unknownCurve(foreignCurve);
}

/** The public key that ends a structure. A BIT STRING starts with its count of unused bits. */
function readPublicBits(reader: DerReader, tag = BIT_STRING): Uint8Array {
  const bits = reader.takeLast(tag, 'the public key');
  if (bits[0] !== 0) {
    throw malformed('DER', 'the public key is not a whole number of bytes');
  }
  return bits.subarray(1);
}

/** An ECPrivateKey after its version. `outerCurve` is what the surrounding file names. */
function readEcPrivateKey(fields: DerReader, version: number, outerCurve?: string): StoredKey {
  if (version !== EC_PRIVATE_KEY_VERSION) {
    throw malformed('DER', 'a SEC 1 key must have version 1');
  }
  const secretKey = fields.take(OCTET_STRING, 'the secret key');
  const curve =
    fields.nextTag === explicitTag(0)
      ? readCurveParameters(fields.enter(explicitTag(0), 'the curve'))
      : outerCurve;
  if (curve === undefined) {
    throw malformed('DER', 'this SEC 1 key does not name its curve');
  }
  if (curve !== (outerCurve ?? curve)) {
    throw malformed('key', `it names two curves, ${outerCurve} and ${curve}`);
  }
  const publicKeys = readTrailingPublicKey(fields);
  return { curve, secretKey, publicKeys };
}

/** Field [1]. PKCS #8 tags it implicitly, but some writers follow ECPrivateKey and wrap it. */
function readTrailingPublicKey(fields: DerReader): Uint8Array[] {
  const publicKeys: Uint8Array[] = [];
  if (fields.nextTag === explicitTag(1)) {
    publicKeys.push(readPublicBits(fields.enter(explicitTag(1), 'the public key')));
  } else if (fields.nextTag === implicitTag(1)) {
    publicKeys.push(readPublicBits(fields, implicitTag(1)));
  }
  fields.finish('the key');
  return publicKeys;
}

/** -1 for an integer too long to be a version. */
function readVersion(fields: DerReader): number {
  const digits = fields.take(INTEGER, 'the version');
  return digits.length === 1 ? digits[0] : -1;
}

function readPkcs8(fields: DerReader, version: number): StoredKey {
  if (version === PKCS12_VERSION) {
    throw unreadable('a PKCS #12 file', 'unpack it with `openssl pkcs12 -nocerts -noenc -in FILE`');
  }
  if (!PKCS8_VERSIONS.includes(version)) {
    throw malformed('DER', 'a PKCS #8 key must have version 0 or 1');
  }
  const curve = readAlgorithm(fields.enter(SEQUENCE, 'the algorithm'));
  const wrapped = fields.enter(OCTET_STRING, 'the secret key');
  if (fields.nextTag === explicitTag(0)) {
    fields.take(explicitTag(0), 'the list of attributes');
  }
  const publicKeys = readTrailingPublicKey(fields);
  if (curve in SEC1_OIDS) {
    const inner = new DerReader(wrapped.takeLast(SEQUENCE, 'the SEC 1 key'));
    const key = readEcPrivateKey(inner, readVersion(inner), curve);
    return { ...key, publicKeys: [...key.publicKeys, ...publicKeys] };
  }
  const secretKey = wrapped.takeLast(OCTET_STRING, 'the secret key');
  if (secretKey.length !== RFC8410_KEY_BYTES) {
    throw malformed('DER', `its ${curve} secret key has ${secretKey.length} bytes, not 32`);
  }
  return { curve, secretKey, publicKeys };
}

/** SubjectPublicKeyInfo, or one of the structures that also start with a SEQUENCE. */
function readPublicKeyInfo(fields: DerReader): StoredKey {
  const first = fields.enter(SEQUENCE, 'the algorithm');
  if (fields.nextTag === SEQUENCE) {
    throw certificate();
  }
  if (fields.nextTag === OCTET_STRING) {
    throw encryptedForOpenssl();
  }
  return { curve: readAlgorithm(first), publicKeys: [readPublicBits(fields)] };
}

/** Tells the structures apart by their first two fields. */
export function readDer(der: Uint8Array, parametersCurve?: string): StoredKey {
  const fields = new DerReader(new DerReader(der).takeLast(SEQUENCE, 'the key'));
  if (fields.nextTag !== INTEGER) {
    return readPublicKeyInfo(fields);
  }
  const version = readVersion(fields);
  switch (fields.nextTag as number | undefined) {
    case INTEGER:
      throw notElliptic('an RSA key, or another list of integers such as a DSA key or a signature');
    case OCTET_STRING:
      return readEcPrivateKey(fields, version, parametersCurve);
    default:
      return readPkcs8(fields, version);
  }
}

const oidElement = (dotted: string): Pieces => element(OBJECT_IDENTIFIER, [encodeOid(dotted)]);

const versionElement = (version: number): Pieces => element(INTEGER, [[version]]);

function algorithmElement({ name }: Curve): Pieces {
  if (name in SEC1_OIDS) {
    return element(SEQUENCE, oidElement(EC_PUBLIC_KEY), oidElement(SEC1_OIDS[name]));
  }
  if (name in RFC8410_OIDS) {
    return element(SEQUENCE, oidElement(RFC8410_OIDS[name]));
  }
  throw invalidArgument(`${name} has no registered identifier for PEM or DER: export it as 'jwk'`);
}

/** PKCS #8 for a secret key and SubjectPublicKeyInfo for a public one, as OpenSSL writes them. */
export function writeDer({ curve, publicKey, secretKey }: CheckedKey): Bytes {
  const algorithm = algorithmElement(curve);
  const point = isSec1(curve) ? decompress(curve, publicKey) : publicKey;
  const publicBits = element(BIT_STRING, [[0], point]);
  if (secretKey === undefined) {
    return joined(element(SEQUENCE, algorithm, publicBits));
  }
  const octets = element(OCTET_STRING, [secretKey]);
  const inner = isSec1(curve)
    ? element(
        SEQUENCE,
        versionElement(EC_PRIVATE_KEY_VERSION),
        octets,
        element(explicitTag(1), publicBits),
      )
    : octets;
  return joined(element(SEQUENCE, versionElement(0), algorithm, element(OCTET_STRING, inner)));
}
