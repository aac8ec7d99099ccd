// Key generation in bulk.
import type { Context } from '../curve.ts';
import { ACCEPTED, PUBLIC_KEYS } from '../generated/abi.ts';
import { readOptions } from '../options.ts';
import { drawKeyPair, drawSecretKeys, type KeyRules, refusedSecret } from '../schemes/keys.ts';
import type { Bytes, KeyBatch, KeyPair } from '../types.ts';
import { ASYNC_OPTIONS, readAsyncOptions, runJobAsync } from './async.ts';
import { checkCount, type Job, runJob } from './job.ts';

const DRAWN_AT_ONCE = 256;

function keygenJob(context: Context, rules: KeyRules, count: number): Job<KeyPair> {
  const secretKeys: Bytes[] = [];
  return {
    operation: PUBLIC_KEYS,
    count: checkCount(count),
    makesInput: true,
    replyBytes: 1 + rules.pointBytes,
    append(records, index) {
      if (index === secretKeys.length) {
        secretKeys.push(...drawSecretKeys(context, rules, Math.min(DRAWN_AT_ONCE, count - index)));
      }
      records.add(secretKeys[index], context.info.lengths.secretKey);
    },
    result(output, offset, index) {
      if (output[offset] !== ACCEPTED) {
        throw refusedSecret(context, rules);
      }
      return {
        secretKey: secretKeys[index],
        publicKey: output.slice(offset + 1, offset + 1 + context.info.lengths.publicKey),
      };
    },
  };
}

export function keyBatch(context: Context, rules: KeyRules): KeyBatch {
  return {
    // One key would not repay setting up a job.
    keygen: (count) =>
      count === 1
        ? [drawKeyPair(context, rules)]
        : runJob(context.engine(), keygenJob(context, rules, count)),
    async keygenAsync(count, options) {
      const control = readAsyncOptions(readOptions(options, ASYNC_OPTIONS));
      return runJobAsync(context.engine(), keygenJob(context, rules, count), control);
    },
  };
}
