// The options of ECDSA.
import { lengthOf, NO_BYTES } from '../bytes.ts';
import { signatureFromDer, signatureToDer } from '../der/signature.ts';
import { LOW_S, PREHASHED, SHA256, SHA384, SHA512 } from '../generated/abi.ts';
import { flag, oneOf } from '../options.ts';
import type { EcdsaOptions } from '../types.ts';
import type { Dialect, Settings } from './dialect.ts';

export type HashName = NonNullable<EcdsaOptions['hash']>;

const HASHES = {
  sha256: { flag: SHA256, bytes: 32 },
  sha384: { flag: SHA384, bytes: 48 },
  sha512: { flag: SHA512, bytes: 64 },
};
const HASH_NAMES: HashName[] = ['sha256', 'sha384', 'sha512'];
const OPTIONS = ['format', 'hash', 'lowS', 'prehash'];
const LONGEST_DER = 255;

export function ecdsaDialect(scalarBytes: number, defaultHash: HashName): Dialect {
  const der: Settings['format'] = {
    encode: signatureToDer,
    decode: (signature) =>
      lengthOf(signature) === 0 || lengthOf(signature) > LONGEST_DER
        ? undefined
        : signatureFromDer(new Uint8Array(signature), scalarBytes),
  };
  return {
    readsTwice: false,
    combines: false,
    signOptions: OPTIONS,
    verifyOptions: OPTIONS,
    keyOptions: [],
    settings(options, isSigning) {
      const name = oneOf(options.hash, 'hash', HASH_NAMES, defaultHash);
      const isDigest = !flag(options.prehash, 'prehash', true);
      return {
        flags:
          HASHES[name].flag |
          (flag(options.lowS, 'lowS', isSigning) ? LOW_S : 0) |
          (isDigest ? PREHASHED : 0),
        context: NO_BYTES,
        format:
          oneOf(options.format, 'format', ['compact', 'der'], 'compact') === 'der'
            ? der
            : undefined,
        badMessage: isDigest
          ? `with prehash: false it must be a ${name} digest of ${HASHES[name].bytes} bytes that is not 0 modulo the order`
          : undefined,
      };
    },
  };
}
