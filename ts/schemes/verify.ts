// Verification, for every scheme.
import { asBytes, lengthOf, NO_BYTES } from '../bytes.ts';
import type { Engine } from '../engine/engine.ts';
import { invalidArgument } from '../errors.ts';
import {
  BAD_PUBLIC_KEY,
  PREPARE_KEY,
  PREPARED,
  VERIFY,
  VERIFY_BEGIN,
  VERIFY_FINISH,
  ZIP215,
} from '../generated/abi.ts';
import { readOptions } from '../options.ts';
import type { BytesLike, Signatures, Verifier } from '../types.ts';
import { type Dialect, headerOf, type Settings, type SigningContext } from './dialect.ts';
import { type KeyRules, refusedPublic } from './keys.ts';
import { absorb, PART_BYTES, readMessage } from './message.ts';

/** A signature in the core's format, then the public key. */
export type Claim = [Uint8Array, Uint8Array];

/** In the core's format, or empty if it is malformed. */
export const plainSignature = ({ format }: Settings, signature: Uint8Array): Uint8Array =>
  format === undefined ? signature : (format.decode(signature) ?? NO_BYTES);

/** `undefined` if the lengths or the format already refute it. */
export function claimOf(
  context: SigningContext,
  rules: KeyRules,
  settings: Settings,
  signature: Uint8Array,
  key: Uint8Array,
): Claim | undefined {
  const plain = plainSignature(settings, signature);
  const fits =
    lengthOf(plain) === context.info.lengths.signature &&
    rules.publicLengths.includes(lengthOf(key));
  return fits ? [plain, key] : undefined;
}

/** Starts a verification in parts. Returns the step that ends it, once the message is absorbed. */
export function beginVerifying(engine: Engine, header: Uint8Array[], claim: Claim): () => boolean {
  // Both steps must see the same signature and key.
  const fields = [...header, ...claim.map((part) => new Uint8Array(part))];
  engine.request(VERIFY_BEGIN, fields);
  return () => typeof engine.request(VERIFY_FINISH, fields) !== 'number';
}

export function verifyClaim(
  engine: Engine,
  header: Uint8Array[],
  claim: Claim,
  message: Uint8Array,
): boolean {
  if (lengthOf(message) <= PART_BYTES) {
    return (
      typeof engine.request(VERIFY, [header[0], header[1], claim[0], claim[1], message]) !==
      'number'
    );
  }
  const finish = beginVerifying(engine, header, claim);
  absorb(engine, header, message);
  return finish();
}

type Members = Pick<Signatures<object>, 'verify'> & {
  createVerifier(publicKey: BytesLike, options?: object): Verifier<object>;
};

export function verifyMembers(context: SigningContext, rules: KeyRules, dialect: Dialect): Members {
  return {
    verify(signature, message, publicKey, options) {
      const settings = dialect.settings(readOptions(options, dialect.verifyOptions), false);
      const claim = claimOf(
        context,
        rules,
        settings,
        asBytes(signature, 'signature'),
        asBytes(publicKey, 'publicKey'),
      );
      const bytes = readMessage(message);
      return claim !== undefined && verifyClaim(context.engine(), headerOf(settings), claim, bytes);
    },

    createVerifier(publicKey, keyOptions) {
      const keySettings = dialect.settings(readOptions(keyOptions, dialect.keyOptions), false);
      const given = asBytes(publicKey, 'publicKey');
      const key = rules.publicLengths.includes(lengthOf(given)) ? new Uint8Array(given) : undefined;
      const engine = context.engine();
      const table = key
        ? engine.request(PREPARE_KEY, [...headerOf(keySettings), key])
        : BAD_PUBLIC_KEY;
      if (key === undefined || typeof table === 'number') {
        throw refusedPublic(context, rules, given);
      }
      const rule = keySettings.flags & ZIP215;
      return {
        verify(signature, message, options) {
          const chosen = readOptions(options, dialect.verifyOptions);
          const settings = dialect.settings(chosen, false);
          if ((settings.flags & ZIP215) !== rule && (rule === 0 || chosen.zip215 !== undefined)) {
            throw invalidArgument('zip215 belongs to the key: pass it to createVerifier');
          }
          const claim = claimOf(context, rules, settings, asBytes(signature, 'signature'), key);
          const bytes = readMessage(message);
          engine.loadTable(table);
          return (
            claim !== undefined &&
            verifyClaim(engine, headerOf(settings, PREPARED | rule), claim, bytes)
          );
        },
      };
    },
  };
}
