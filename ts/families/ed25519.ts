import { asBytes, lengthOf } from '../bytes.ts';
import { type Context, defineCurve, type InfoOf } from '../curve.ts';
import type { WasmLoader } from '../engine/wasm.ts';
import { BAD_PUBLIC_KEY, MONTGOMERY_PUBLIC_KEY, MONTGOMERY_SECRET_KEY } from '../generated/abi.ts';
import {
  fixedLengthRules,
  type KeyRules,
  readSecret,
  refusedPublic,
  unlessSecretRefused,
  wrongSecretLength,
} from '../schemes/keys.ts';
import { schnorrDialect } from '../schemes/schnorr.ts';
import type { Ed25519 } from '../types.ts';
import { BAD_EDWARDS_KEY } from './edwards.ts';
import { withKeys, withSignatures } from './parts.ts';

const SEED_BYTES = 32;

/** libsodium and TweetNaCl store the seed and then the public key. The core checks that they match. */
const keyRules = (context: Context): KeyRules => ({
  ...fixedLengthRules(context, BAD_EDWARDS_KEY),
  secret(key) {
    if (lengthOf(key) !== SEED_BYTES && lengthOf(key) !== 2 * SEED_BYTES) {
      throw wrongSecretLength(context, `${SEED_BYTES} or ${2 * SEED_BYTES}`, key);
    }
    return key;
  },
  badSecret: 'its second half is not the public key of its first half',
});

const conversions = (context: Context, rules: KeyRules): Ed25519['utils'] => ({
  toMontgomery(publicKey) {
    const key = asBytes(publicKey, 'publicKey');
    const reply = rules.publicLengths.includes(lengthOf(key))
      ? context.engine().request(MONTGOMERY_PUBLIC_KEY, [key])
      : BAD_PUBLIC_KEY;
    if (typeof reply === 'number') {
      throw refusedPublic(context, rules, key);
    }
    return reply;
  },
  toMontgomerySecret(secretKey) {
    const fields = [readSecret(rules, secretKey)];
    return unlessSecretRefused(
      context,
      rules,
      context.engine().request(MONTGOMERY_SECRET_KEY, fields),
    );
  },
});

export const createEd25519 = (info: InfoOf<Ed25519>, loadWasm: WasmLoader): Ed25519 =>
  defineCurve<Ed25519>(info, loadWasm, (context) => {
    const rules = keyRules(context);
    return {
      ...withSignatures(withKeys(context, rules), context, rules, schnorrDialect(true, ['zip215'])),
      utils: conversions(context, rules),
    };
  });
