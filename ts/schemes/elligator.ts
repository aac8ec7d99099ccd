// Hidden keys.
import { asBytes, lengthOf } from '../bytes.ts';
import type { Context } from '../curve.ts';
import { XlineError } from '../errors.ts';
import { HIDE, REJECTED, REVEAL } from '../generated/abi.ts';
import type { Bytes, Elligator } from '../types.ts';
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
        const candidates = drawSecretKeys(context, rules, CANDIDATES);
        try {
          for (const candidate of candidates) {
            const representative = getRepresentative(candidate);
            if (representative !== undefined) {
              return { secretKey: candidate.slice(), representative };
            }
          }
        } finally {
          for (const candidate of candidates) {
            candidate.fill(0);
          }
        }
      }
    },
    decode(representative) {
      const bytes = asBytes(representative, 'representative');
      if (lengthOf(bytes) !== length) {
        throw new XlineError(
          'INVALID_PUBLIC_KEY',
          `a ${context.info.name} representative has ${length} bytes, not ${lengthOf(bytes)}`,
        );
      }
      return context.engine().request(REVEAL, [bytes]) as Bytes;
    },
  };
}
