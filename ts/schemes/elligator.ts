// Hidden keys.
import { asBytes, lengthOf } from '../bytes.ts';
import type { Context } from '../curve.ts';
import { XlineError } from '../errors.ts';
import { HIDE, REJECTED, REVEAL } from '../generated/abi.ts';
import type { Bytes, Elligator, HiddenKeyPair } from '../types.ts';
import {
  drawSecretKeys,
  type KeyRules,
  readSecret,
  refuseArguments,
  unlessSecretRefused,
} from './keys.ts';

/** Half of all keys have a representative, and one draw of four costs less than two draws of one. */
const CANDIDATES = 4;

export function elligatorMembers(context: Context, rules: KeyRules, length: number): Elligator {
  function getRepresentative(secretKey: unknown): Bytes | undefined {
    const fields = [readSecret(rules, secretKey)];
    const reply = context.engine().request(HIDE, fields);
    return reply === REJECTED ? undefined : unlessSecretRefused(context, rules, reply);
  }

  return {
    getRepresentative,
    keygen(...args: unknown[]) {
      refuseArguments(args);
      for (;;) {
        let found: HiddenKeyPair | undefined;
        for (const secretKey of drawSecretKeys(context, rules, CANDIDATES)) {
          const representative = found ? undefined : getRepresentative(secretKey);
          if (representative === undefined) {
            secretKey.fill(0);
          } else {
            found = { secretKey, representative };
          }
        }
        if (found) {
          return found;
        }
      }
    },
    decode(representative) {
      const bytes = asBytes(representative, 'representative');
      if (lengthOf(bytes) !== length) {
        throw new XlineError(
          'INVALID_PUBLIC_KEY',
          `a representative for ${context.info.name} has ${length} bytes, not ${lengthOf(bytes)}`,
        );
      }
      return context.engine().request(REVEAL, [bytes]) as Bytes;
    },
  };
}
