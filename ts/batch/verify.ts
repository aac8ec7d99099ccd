// Verification in bulk.
import { asBytes, NO_BYTES, randomBytes } from '../bytes.ts';
import type { Engine } from '../engine/engine.ts';
import { ACCEPTED, VERIFY_EACH } from '../generated/abi.ts';
import { readOptions } from '../options.ts';
import { type Dialect, headerOf, type Settings, type SigningContext } from '../schemes/dialect.ts';
import type { KeyRules } from '../schemes/keys.ts';
import { absorb, checkedLength, PART_BYTES } from '../schemes/message.ts';
import {
  beginVerifying,
  type Claim,
  claimOf,
  plainSignature,
  verifyClaim,
} from '../schemes/verify.ts';
import type { SignedMessage, VerifyBatch } from '../types.ts';
import { ASYNC_OPTIONS, copyInputs, readAsyncOptions, runJobAsync } from './async.ts';
import { checkList, type Job, runJob } from './job.ts';
import { MAX_POOL_SLICE_BYTES } from './slices.ts';
import { inOwnTurn } from './turns.ts';

const WEIGHT_BYTES = 16;
/** How much of a long message is hashed in one turn of the event loop. */
const TURN_BYTES = 2 ** 19;

/** An item whose message is too long for a record, and so is verified by itself. */
interface LongItem {
  claim: Claim;
  message: Uint8Array;
}

interface Plan {
  job: Job<boolean>;
  /** The indices of the long items. Encoding the job fills it. */
  longIndices: Set<number>;
  /** Reads one again, since a getter may have reused its buffer. Undefined if already refuted. */
  longItem(index: number): LongItem | undefined;
}

function readItem(
  items: readonly unknown[],
  index: number,
): Record<keyof SignedMessage, Uint8Array> {
  const item = items[index] as SignedMessage | undefined;
  return {
    signature: asBytes(item?.signature, 'items[].signature', index),
    publicKey: asBytes(item?.publicKey, 'items[].publicKey', index),
    message: asBytes(item?.message, 'items[].message', index),
  };
}

const copyOf = ({ claim, message }: LongItem): LongItem => ({
  claim: [new Uint8Array(claim[0]), new Uint8Array(claim[1])],
  message: new Uint8Array(message),
});

async function verifyInTurns(
  engine: Engine,
  header: Uint8Array[],
  { claim, message }: LongItem,
  signal?: AbortSignal,
): Promise<boolean> {
  const finish = beginVerifying(engine, header, claim);
  // Other calls use the scratch area between turns.
  const progress = engine.progress.slice();
  for (let start = 0; start < message.length; start += TURN_BYTES) {
    await inOwnTurn(() => {
      signal?.throwIfAborted();
      engine.progress.set(progress);
      absorb(engine, header, message.subarray(start, start + TURN_BYTES));
      progress.set(engine.progress);
    });
  }
  engine.progress.set(progress);
  return finish();
}

export function verifyBatch(
  context: SigningContext,
  rules: KeyRules,
  dialect: Dialect,
): VerifyBatch<object> {
  function plan(list: unknown, settings: Settings, longestInRecord: number): Plan {
    const items = checkList(list, 'items');
    const longIndices = new Set<number>();
    const longestKey = Math.max(...rules.publicLengths);
    const weightBytes = dialect.combines ? WEIGHT_BYTES : 0;
    const job: Job<boolean> = {
      operation: VERIFY_EACH,
      count: items.length,
      replyBytes: 1,
      headerBytes: weightBytes,
      header: (size) => [
        ...headerOf(settings),
        size > 1 && dialect.combines ? randomBytes(size * weightBytes) : NO_BYTES,
      ],
      append(records, index) {
        const { signature, publicKey, message } = readItem(items, index);
        const length = checkedLength(message);
        const isLong = length > longestInRecord;
        if (isLong) {
          longIndices.add(index);
        }
        // An empty signature is refuted at once.
        const plain = plainSignature(settings, signature);
        records.addUpTo(plain, isLong ? 0 : context.info.lengths.signature);
        records.addUpTo(publicKey, longestKey);
        records.add(message, length, !isLong);
      },
      result: (output, offset) => output[offset] === ACCEPTED,
    };
    const longItem = (index: number): LongItem | undefined => {
      const { signature, publicKey, message } = readItem(items, index);
      const claim = claimOf(context, rules, settings, signature, publicKey);
      return claim && { claim, message };
    };
    return { job, longIndices, longItem };
  }

  return {
    verifyEach(items, options) {
      const settings = dialect.settings(readOptions(options, dialect.verifyOptions), false);
      const { job, longIndices, longItem } = plan(items, settings, PART_BYTES);
      const results = runJob(context.engine(), job);
      for (const index of longIndices) {
        const item = longItem(index);
        results[index] =
          item !== undefined &&
          verifyClaim(context.engine(), headerOf(settings), item.claim, item.message);
      }
      return results;
    },

    async verifyEachAsync(items, options) {
      const chosen = readOptions(options, [...dialect.verifyOptions, ...ASYNC_OPTIONS]);
      const { signal, onProgress } = readAsyncOptions(chosen);
      const settings = dialect.settings(chosen, false);
      const engine = context.engine();
      const longest = engine.pool ? MAX_POOL_SLICE_BYTES : PART_BYTES;
      const { job, longIndices, longItem } = plan(items, settings, longest);
      const inputs = copyInputs(job);
      const longItems = new Map<number, LongItem>();
      for (const index of longIndices) {
        const item = longItem(index);
        if (item !== undefined) {
          longItems.set(index, copyOf(item));
        }
      }
      const report = (done: number): void =>
        done > longItems.size ? onProgress?.(done - longItems.size, job.count) : undefined;

      const results = await runJobAsync(engine, job, { signal, onProgress: report }, inputs);
      for (const [index, item] of longItems) {
        results[index] = await verifyInTurns(engine, headerOf(settings), item, signal);
        longItems.delete(index);
        report(job.count);
        signal?.throwIfAborted();
      }
      return results;
    },
  };
}
