// Key exchange in bulk.
import { asBytes, lengthOf, NO_BYTES } from '../bytes.ts';
import type { Context } from '../curve.ts';
import { invalidArgument } from '../errors.ts';
import { ACCEPTED, BAD_SECRET_KEY, SHARED_SECRETS } from '../generated/abi.ts';
import { readOptions } from '../options.ts';
import { type KeyRules, readSecret, refusedSecret } from '../schemes/keys.ts';
import type { Bytes, CurveInfo, ExchangeBatch } from '../types.ts';
import { ASYNC_OPTIONS, readAsyncOptions, runJobAsync } from './async.ts';
import { checkList, type Job, runJob } from './job.ts';
import { Records } from './records.ts';

type ExchangeContext = Context<CurveInfo & { lengths: { sharedSecret: number } }>;

export function exchangeBatch(context: ExchangeContext, rules: KeyRules): ExchangeBatch {
  const { sharedSecret } = context.info.lengths;

  function exchangeJob(secretKeys: unknown, publicKeys: unknown): Job<Bytes | undefined> {
    const peers = checkList(publicKeys, 'publicKeys');
    const count = peers.length;
    const secrets = Array.isArray(secretKeys) ? secretKeys : undefined;
    const onlySecret = secrets ? undefined : readSecret(rules, secretKeys);
    if (secrets && secrets.length !== count) {
      throw invalidArgument(`there are ${secrets.length} secret keys for ${count} public keys`);
    }
    const fields: Uint8Array[] = new Array(2 * count);
    for (let index = 0; index < count; index++) {
      const peer = asBytes(peers[index], 'publicKeys[]', index);
      fields[2 * index] =
        onlySecret ?? rules.secret(asBytes(secrets?.[index], 'secretKeys[]', index));
      fields[2 * index + 1] = rules.peerLengths.includes(lengthOf(peer)) ? peer : NO_BYTES;
    }
    return {
      operation: SHARED_SECRETS,
      count,
      width: 2,
      replyBytes: 1 + sharedSecret,
      fields: (first, wanted) => fields.slice(2 * first, 2 * (first + wanted)),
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
    // Keys are short, so the limit on items already keeps this within the limit on bytes.
    async getSharedSecretAsync(secretKeys, publicKeys, options) {
      const control = readAsyncOptions(readOptions(options, ASYNC_OPTIONS));
      const job = exchangeJob(secretKeys, publicKeys);
      return runJobAsync(
        context.engine(),
        job,
        new Records(job.fields(0, job.count), job.width),
        control,
      );
    },
  };
}
