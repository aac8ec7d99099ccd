// x-only key exchange.
import { asBytes, lengthOf } from '../bytes.ts';
import type { Context } from '../curve.ts';
import { BAD_PUBLIC_KEY, BAD_SECRET_KEY, SHARED_SECRETS } from '../generated/abi.ts';
import type { Exchange } from '../types.ts';
import { type KeyRules, readSecret, refusedPublic, refusedSecret } from './keys.ts';

export function exchangeMembers(context: Context, rules: KeyRules): Exchange {
  const { peerLengths } = rules;
  return {
    getSharedSecret(secretKey, publicKey) {
      const secret = readSecret(rules, secretKey);
      const peer = asBytes(publicKey, 'publicKey');
      const reply = peerLengths.includes(lengthOf(peer))
        ? context.engine().request(SHARED_SECRETS, [secret, peer])
        : BAD_PUBLIC_KEY;
      if (typeof reply !== 'number') {
        return reply;
      }
      throw reply === BAD_SECRET_KEY
        ? refusedSecret(context, rules)
        : refusedPublic(context, rules, peer, peerLengths);
    },
  };
}
