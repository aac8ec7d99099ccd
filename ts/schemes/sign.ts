// Signing, for every scheme.
import { lengthOf, viewOf } from '../bytes.ts';
import type { Engine, Reply } from '../engine/engine.ts';
import { invalidArgument, XlineError } from '../errors.ts';
import {
  EXPAND_KEY,
  EXPANDED,
  REJECTED,
  SIGN,
  SIGN_BEGIN,
  SIGN_COMMIT,
  SIGN_FINISH,
} from '../generated/abi.ts';
import { readOptions } from '../options.ts';
import { borrow, giveBack } from '../spare.ts';
import type { Bytes, Signatures } from '../types.ts';
import { type Dialect, headerOf, type Settings, type SigningContext } from './dialect.ts';
import { type KeyRules, readSecret, unlessSecretRefused } from './keys.ts';
import { absorb, PART_BYTES, readMessage } from './message.ts';

function signInParts(
  engine: Engine,
  dialect: Dialect,
  header: Uint8Array[],
  key: Uint8Array,
  message: Uint8Array,
): Reply {
  const length = lengthOf(message);
  // If the message changed between two readings, a nonce would sign two challenges.
  const copy = dialect.readsTwice ? borrow(length) : undefined;
  try {
    copy?.set(viewOf(message, 0, length));
    const stable = copy?.subarray(0, length) ?? message;
    engine.request(SIGN_BEGIN, [...header, key]);
    absorb(engine, header, stable);
    if (dialect.readsTwice) {
      engine.request(SIGN_COMMIT, [...header, key]);
      absorb(engine, header, stable);
    }
    return engine.request(SIGN_FINISH, [...header, key]);
  } finally {
    engine.progress.fill(0);
    if (copy !== undefined) {
      giveBack(copy, length);
    }
  }
}

export function signMembers(
  context: SigningContext,
  rules: KeyRules,
  dialect: Dialect,
): Pick<Signatures<object>, 'sign' | 'createSigner'> {
  let defaults: Settings | undefined;

  function settingsOf(options: unknown): Settings {
    defaults ??= dialect.settings({}, true);
    return options === undefined
      ? defaults
      : dialect.settings(readOptions(options, dialect.signOptions), true);
  }

  const expand = (secret: Uint8Array): Bytes =>
    unlessSecretRefused(context, rules, context.engine().request(EXPAND_KEY, [secret]));

  function signatureOf(reply: Reply, settings: Settings): Bytes {
    if (reply === REJECTED) {
      throw invalidArgument(`this message cannot be signed: ${settings.badMessage}`);
    }
    const signature = unlessSecretRefused(context, rules, reply);
    return settings.format?.encode(signature) ?? signature;
  }

  /** `key` is expanded unless the message is short. */
  function signWith(
    message: Uint8Array,
    key: Uint8Array,
    settings: Settings,
    flags?: number,
  ): Bytes {
    const header = headerOf(settings, flags);
    const reply =
      lengthOf(message) <= PART_BYTES
        ? context.engine().request(SIGN, [header[0], header[1], key, message])
        : signInParts(context.engine(), dialect, header, key, message);
    return signatureOf(reply, settings);
  }

  return {
    sign(message, secretKey, options) {
      const settings = settingsOf(options);
      const bytes = readMessage(message);
      const secret = readSecret(rules, secretKey);
      if (lengthOf(bytes) <= PART_BYTES) {
        return signWith(bytes, secret, settings);
      }
      const key = expand(secret);
      try {
        return signWith(bytes, key, settings, EXPANDED);
      } finally {
        key.fill(0);
      }
    },

    createSigner(secretKey) {
      let key: Bytes | undefined = expand(readSecret(rules, secretKey));
      return {
        publicKey: key.slice(0, context.info.lengths.publicKey),
        sign(message, options) {
          const settings = settingsOf(options);
          if (key === undefined) {
            throw new XlineError('INVALID_SECRET_KEY', 'this signer has been destroyed');
          }
          return signWith(readMessage(message), key, settings, EXPANDED);
        },
        destroy() {
          key?.fill(0);
          key = undefined;
        },
      };
    },
  };
}
