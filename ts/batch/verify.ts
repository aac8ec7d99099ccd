// Verification in bulk.
import { asBytes, lengthOf, NO_BYTES, randomBytes } from '../bytes.ts';
import type { Engine } from '../engine/engine.ts';
import { ACCEPTED, VERIFY_EACH } from '../generated/abi.ts';
import { readOptions } from '../options.ts';
import { type Dialect, headerOf, type Settings, type SigningContext } from '../schemes/dialect.ts';
import type { KeyRules } from '../schemes/keys.ts';
import { absorb, PART_BYTES, readMessage } from '../schemes/message.ts';
import { beginVerifying, type Claim, claimOf, verifyClaim } from '../schemes/verify.ts';
import type { SignedMessage, VerifyBatch } from '../types.ts';
import { ASYNC_OPTIONS, checkInputBytes, readAsyncOptions, runJobAsync } from './async.ts';
import { checkList, type Job, runJob } from './job.ts';
import { Records } from './records.ts';
import { inOwnTurn } from './turns.ts';

const WEIGHT_BYTES = 16;
/** How much of a long message is hashed in one turn of the event loop. */
const TURN_BYTES = 2 ** 19;

/** An item whose message is too long for a record, and so is verified by itself. */
interface LongItem {
  index: number;
  claim: Claim;
  message: Uint8Array;
}

interface Plan {
  job: Job<boolean>;
  longItems: LongItem[];
  inputBytes: number;
}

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
    const count = items.length;
    const fields: Uint8Array[] = new Array(3 * count).fill(NO_BYTES);
    const longItems: LongItem[] = [];
    let inputBytes = 0;
    for (let index = 0; index < count; index++) {
      const item = items[index] as SignedMessage | undefined;
      const signature = asBytes(item?.signature, 'items[].signature', index);
      const key = asBytes(item?.publicKey, 'items[].publicKey', index);
      const message = readMessage(item?.message, 'items[].message', index);
      const claim = claimOf(context, rules, settings, signature, key);
      inputBytes += lengthOf(signature) + lengthOf(key) + lengthOf(message);
      if (claim !== undefined && lengthOf(message) > longestInRecord) {
        longItems.push({ index, claim, message });
      } else if (claim !== undefined) {
        fields[3 * index] = claim[0];
        fields[3 * index + 1] = claim[1];
        fields[3 * index + 2] = message;
      }
    }
    const weightBytes = dialect.combines ? WEIGHT_BYTES : 0;
    const job: Job<boolean> = {
      operation: VERIFY_EACH,
      count,
      width: 3,
      replyBytes: 1,
      headerBytes: weightBytes,
      header: (size) => [
        ...headerOf(settings),
        size > 1 && dialect.combines ? randomBytes(size * weightBytes) : NO_BYTES,
      ],
      fields: (first, wanted) => fields.slice(3 * first, 3 * (first + wanted)),
      result: (output, offset) => output[offset] === ACCEPTED,
    };
    return { job, longItems, inputBytes };
  }

  return {
    verifyEach(items, options) {
      const settings = dialect.settings(readOptions(options, dialect.verifyOptions), false);
      const { job, longItems } = plan(items, settings, PART_BYTES);
      const results = runJob(context.engine(), job);
      for (const { index, claim, message } of longItems) {
        results[index] = verifyClaim(context.engine(), headerOf(settings), claim, message);
      }
      return results;
    },

    async verifyEachAsync(items, options) {
      const chosen = readOptions(options, [...dialect.verifyOptions, ...ASYNC_OPTIONS]);
      const { signal, onProgress } = readAsyncOptions(chosen);
      const settings = dialect.settings(chosen, false);
      const engine = context.engine();
      const { job, longItems, inputBytes } = plan(
        items,
        settings,
        engine.pool ? Infinity : PART_BYTES,
      );
      checkInputBytes(inputBytes);
      const inputs = new Records(job.fields(0, job.count), job.width);
      const copies = longItems.map(
        ({ index, claim, message }): LongItem => ({
          index,
          claim: [new Uint8Array(claim[0]), new Uint8Array(claim[1])],
          message: new Uint8Array(message),
        }),
      );

      let longLeft = copies.length;
      const report = (done: number): void =>
        done > longLeft ? onProgress?.(done - longLeft, job.count) : undefined;
      const results = await runJobAsync(engine, job, inputs, { signal, onProgress: report });
      for (const item of copies) {
        results[item.index] = await verifyInTurns(engine, headerOf(settings), item, signal);
        longLeft--;
        report(job.count);
      }
      return results;
    },
  };
}
