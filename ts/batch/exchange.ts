// Key exchange in bulk.
import { asBytes } from '../bytes.ts';
import type { Context } from '../curve.ts';
import { invalidArgument, XlineError } from '../errors.ts';
import { ACCEPTED, BAD_SECRET_KEY, SHARED_SECRETS } from '../generated/abi.ts';
import { readOptions } from '../options.ts';
import { type KeyRules, readSecret, refusedSecret } from '../schemes/keys.ts';
import type { Bytes, CurveInfo, ExchangeBatch } from '../types.ts';
import { ASYNC_OPTIONS, readAsyncOptions, runJobAsync } from './async.ts';
import { checkList, type Job, runJob } from './job.ts';

type ExchangeContext = Context<CurveInfo & { lengths: { sharedSecret: number } }>;

const atSecretKey = ({ code, message }: XlineError, index: number): XlineError =>
  new XlineError(code, `secretKeys[${index}]: ${message}`);

export function exchangeBatch(context: ExchangeContext, rules: KeyRules): ExchangeBatch {
  const { sharedSecret } = context.info.lengths;
  const longestPeer = Math.max(...rules.peerLengths);

  function secretAt(value: unknown, index: number): Uint8Array {
    const key = asBytes(value, 'secretKeys[]', index);
    try {
      return rules.secret(key);
    } catch (error) {
      throw atSecretKey(error as XlineError, index);
    }
  }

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
        records.add(onlySecret ?? secretAt(secrets?.[index], index));
        records.addUpTo(peer, longestPeer);
      },
      result(output, offset, index) {
        if (output[offset] === BAD_SECRET_KEY) {
          const error = refusedSecret(context, rules);
          throw secrets ? atSecretKey(error, index) : error;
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
