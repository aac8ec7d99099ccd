// Key exchange in bulk.
import { asBytes } from '../bytes.ts';
import type { Context } from '../curve.ts';
import { invalidArgument } from '../errors.ts';
import { ACCEPTED, BAD_SECRET_KEY, SHARED_SECRETS } from '../generated/abi.ts';
import { readOptions } from '../options.ts';
import { type KeyRules, readSecret, refusedSecret } from '../schemes/keys.ts';
import type { Bytes, CurveInfo, ExchangeBatch } from '../types.ts';
import { ASYNC_OPTIONS, readAsyncOptions, runJobAsync } from './async.ts';
import { checkList, type Job, runJob } from './job.ts';

type ExchangeContext = Context<CurveInfo & { lengths: { sharedSecret: number } }>;

export function exchangeBatch(context: ExchangeContext, rules: KeyRules): ExchangeBatch {
  const { sharedSecret } = context.info.lengths;
  const longestPeer = Math.max(...rules.peerLengths);

  function exchangeJob(secretKeys: unknown, publicKeys: unknown): Job<Bytes | undefined> {
    const peers = checkList(publicKeys, 'publicKeys');
    const count = peers.length;
    const secrets = Array.isArray(secretKeys) ? secretKeys : undefined;
    const onlySecret = secrets ? undefined : readSecret(rules, secretKeys);
    if (secrets && secrets.length !== count) {
      throw invalidArgument(`there are ${secrets.length} secret keys for ${count} public keys`);
    }
    return {
      operation: SHARED_SECRETS,
      count,
      replyBytes: 1 + sharedSecret,
      append(records, index) {
        const peer = asBytes(peers[index], 'publicKeys[]', index);
        records.add(onlySecret ?? rules.secret(asBytes(secrets?.[index], 'secretKeys[]', index)));
        records.add(peer, longestPeer);
      },
      result(output, offset) {
        if (output[offset] === BAD_SECRET_KEY) {
          throw refusedSecret(context, rules);
        }
        return output[offset] === ACCEPTED
          ? output.slice(offset + 1, offset + 1 + sharedSecret)
          : undefined;
      },
    };
  }

  return {
    getSharedSecret: (secretKeys, publicKeys) =>
      runJob(context.engine(), exchangeJob(secretKeys, publicKeys)),
    async getSharedSecretAsync(secretKeys, publicKeys, options) {
      const control = readAsyncOptions(readOptions(options, ASYNC_OPTIONS));
      return runJobAsync(context.engine(), exchangeJob(secretKeys, publicKeys), control);
    },
  };
}
