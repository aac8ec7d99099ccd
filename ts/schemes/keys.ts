// Secret and public keys.
import { asBytes, lengthOf } from '../bytes.ts';
import type { Context } from '../curve.ts';
import type { Reply } from '../engine/engine.ts';
import { invalidArgument, XlineError } from '../errors.ts';
import { CHECK_KEY, PUBLIC_KEYS } from '../generated/abi.ts';
import type { Bytes, Curve, KeyPair } from '../types.ts';

/** How a family's keys look from outside the core. */
export interface KeyRules {
  /** Checks a secret key's length, and returns what the core takes. */
  secret(key: Uint8Array): Uint8Array;
  /** Where not all bytes are a key: clears the bits that none has, and says whether this is one. */
  admit?(random: Bytes): boolean;
  /** The lengths that a public key may have. */
  publicLengths: readonly number[];
  /** Those, and the lengths of any form that only key exchange takes. */
  peerLengths: readonly number[];
  /** The length of the core's form of a point, which starts with the default public key. */
  pointBytes: number;
  /** Why the core may refuse a key of the right length. */
  badSecret: string;
  badPublic: string;
}

export function wrongSecretLength(
  { info }: Context,
  expected: string,
  key: Uint8Array,
): XlineError {
  return new XlineError(
    'INVALID_SECRET_KEY',
    `a secret key for ${info.name} has ${expected} bytes, not ${lengthOf(key)}`,
  );
}

/** The rules of a family whose keys each have one length. */
export function fixedLengthRules(context: Context, badPublic: string): KeyRules {
  const { secretKey, publicKey } = context.info.lengths;
  return {
    secret(key) {
      if (lengthOf(key) !== secretKey) {
        throw wrongSecretLength(context, `${secretKey}`, key);
      }
      return key;
    },
    publicLengths: [publicKey],
    peerLengths: [publicKey],
    pointBytes: publicKey,
    badSecret: 'its scalar is zero',
    badPublic,
  };
}

export const readSecret = (rules: KeyRules, value: unknown): Uint8Array =>
  rules.secret(asBytes(value, 'secretKey'));

export function refusedSecret({ info }: Context, rules: KeyRules): XlineError {
  return new XlineError(
    'INVALID_SECRET_KEY',
    `this is not a secret key for ${info.name}: ${rules.badSecret}`,
  );
}

export function refusedPublic(
  { info }: Context,
  rules: KeyRules,
  key: Uint8Array,
  lengths = rules.publicLengths,
): XlineError {
  const message = lengths.includes(lengthOf(key))
    ? `this is not a usable ${info.name} public key: ${rules.badPublic}`
    : `a public key for ${info.name} has ${lengths.join(' or ')} bytes, not ${lengthOf(key)}`;
  return new XlineError('INVALID_PUBLIC_KEY', message);
}

/** The payload of an operation that fails only for its secret key. */
export function unlessSecretRefused(context: Context, rules: KeyRules, reply: Reply): Bytes {
  if (typeof reply === 'number') {
    throw refusedSecret(context, rules);
  }
  return reply;
}

export function drawSecretKeys(context: Context, rules: KeyRules, count: number): Bytes[] {
  const drawn = context.engine().random(count, context.info.lengths.secretKey);
  const keys = rules.admit ? drawn.filter(rules.admit) : drawn;
  return keys.length < count
    ? keys.concat(drawSecretKeys(context, rules, count - keys.length))
    : keys;
}

export function refuseArguments(args: unknown[]): void {
  if (args.length > 0) {
    throw invalidArgument(
      'keygen takes no argument: to use your own secret key, call getPublicKey or getRepresentative',
    );
  }
}

export function pointOf(
  context: Context,
  rules: KeyRules,
  secretKey: unknown,
  keep: number,
): Bytes {
  const fields = [readSecret(rules, secretKey)];
  return unlessSecretRefused(context, rules, context.engine().request(PUBLIC_KEYS, fields, keep));
}

export function drawKeyPair(context: Context, rules: KeyRules): KeyPair {
  const [secretKey] = drawSecretKeys(context, rules, 1);
  return {
    secretKey,
    publicKey: pointOf(context, rules, secretKey, context.info.lengths.publicKey),
  };
}

export function keyMembers(
  context: Context,
  rules: KeyRules,
): Pick<Curve, 'keygen' | 'getPublicKey' | 'isValidPublicKey'> {
  return {
    keygen(...args: unknown[]) {
      refuseArguments(args);
      return drawKeyPair(context, rules);
    },
    getPublicKey: (secretKey) => pointOf(context, rules, secretKey, context.info.lengths.publicKey),
    isValidPublicKey(publicKey) {
      const key = asBytes(publicKey, 'publicKey');
      return (
        rules.publicLengths.includes(lengthOf(key)) &&
        typeof context.engine().request(CHECK_KEY, [key]) !== 'number'
      );
    },
  };
}
