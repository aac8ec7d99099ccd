// A batch operation, and running it on this thread.
import type { Engine } from '../engine/engine.ts';
import { invalidArgument } from '../errors.ts';
import { ACCEPTED, TRANSFER_BYTES } from '../generated/abi.ts';
import { Records } from './records.ts';

const MAX_ITEMS = 2 ** 20;
/** A synchronous batch copies this many records at a time, so its memory does not grow. */
const WINDOW = 256;
/** Records are taken to be like the first, and beyond this they are measured before any copying. */
const MAX_GUESSED_BYTES = 2 ** 26;
const SLACK = 1.25;
/** Room for a header, less what it takes for each record. */
const HEADER_BYTES = 512;

export interface Job<T> {
  operation: number;
  count: number;
  /** Whether the job makes its records as it goes, and takes none from the caller. */
  makesInput?: boolean;
  /** The bytes of output for each record: a verdict and a payload. */
  replyBytes: number;
  /** The bytes of header for each record. */
  headerBytes?: number;
  header?(count: number): Uint8Array[];
  /** Checks an item and adds its fields. It may be asked for an item again. */
  append(records: Records, index: number): void;
  /** Reads one record's output. It must not use the engine. */
  result(output: Uint8Array, offset: number, index: number): T;
}

export function checkCount(count: unknown): number {
  if (!Number.isInteger(count) || (count as number) < 0 || (count as number) > MAX_ITEMS) {
    throw invalidArgument(
      `a batch has from 0 to ${MAX_ITEMS} items, not ${typeof count === 'number' ? count : typeof count}`,
    );
  }
  return count as number;
}

export function checkList(value: unknown, name: string): readonly unknown[] {
  if (!Array.isArray(value)) {
    throw new TypeError(`${name} must be an array: convert an iterable with Array.from`);
  }
  checkCount(value.length);
  return value;
}

function appendAll(job: Job<unknown>, first: number, count: number, capacity?: number): Records {
  const records = new Records(capacity);
  try {
    for (let index = first; index < first + count; index++) {
      job.append(records, index);
      records.endRecord();
    }
    return records;
  } catch (error) {
    records.release();
    throw error;
  }
}

/** Checks items, and returns the length of their records. */
const measure = (job: Job<unknown>, first: number, count: number): number =>
  appendAll(job, first, count).end;

/** Copies items, in one pass unless they are longer than the first. */
export function encode(
  job: Job<unknown>,
  first: number,
  count: number,
  maxInputBytes = Infinity,
): Records {
  const guess = count > 1 ? Math.ceil(SLACK * count * measure(job, first, 1)) : 0;
  for (let capacity = guess > MAX_GUESSED_BYTES ? 0 : guess; ;) {
    const records = appendAll(job, first, count, capacity);
    if (records.isComplete && records.inputBytes <= maxInputBytes) {
      return records;
    }
    records.release();
    if (records.inputBytes > maxInputBytes) {
      throw invalidArgument(
        `an Async call takes at most ${maxInputBytes} bytes of input, not ${records.inputBytes}: split the batch`,
      );
    }
    capacity = records.end;
  }
}

/** How many records from `first` fit the scratch area. */
export const fittingArea = (
  job: Job<unknown>,
  records: Records,
  first: number,
  most: number,
): number =>
  records.fitting(
    first,
    most,
    TRANSFER_BYTES - HEADER_BYTES,
    job.replyBytes + (job.headerBytes ?? 0),
  );

/** Returns how many of the records were accepted. */
export function collect<T>(job: Job<T>, output: Uint8Array, results: T[], first: number): number {
  let accepted = 0;
  for (let offset = 0, index = first; offset < output.length; offset += job.replyBytes, index++) {
    accepted += output[offset] === ACCEPTED ? 1 : 0;
    results[index] = job.result(output, offset, index);
  }
  return accepted;
}

/** Runs records that fit the scratch area, and returns as `collect` does. */
export function runSlice<T>(
  engine: Engine,
  job: Job<T>,
  input: Uint8Array,
  results: T[],
  first: number,
  count: number,
): number {
  return engine.requestMany(job.operation, job.header?.(count) ?? [], input, (output) =>
    collect(job, output, results, first),
  );
}

export function runJob<T>(engine: Engine, job: Job<T>): T[] {
  const results: T[] = [];
  // A bad item must not wait for the work on those before it.
  if (job.count > WINDOW && !job.makesInput) {
    measure(job, WINDOW, job.count - WINDOW);
  }
  while (results.length < job.count) {
    const start = results.length;
    const records = encode(job, start, Math.min(WINDOW, job.count - start));
    try {
      for (let first = 0; first < records.count; first = results.length - start) {
        const count = fittingArea(job, records, first, WINDOW);
        runSlice(engine, job, records.range(first, count), results, start + first, count);
      }
    } finally {
      records.release();
    }
  }
  return results;
}
