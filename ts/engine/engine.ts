// The protocol of native/abi/xline.h, once for both engines. Callers check and convert every
// argument first, so that no user code can run while the scratch area is in use.
import { lengthOf, NO_BYTES } from '../bytes.ts';
import { ACCEPTED, STATE_BYTES, TABLE_OFFSET, TRANSFER_BYTES } from '../generated/abi.ts';
import type { Backend, Bytes } from '../types.ts';

export const LENGTH_BYTES = 4;
/** Beyond this, getRandomValues is the faster source. */
const MAX_SYSTEM_RANDOM_BYTES = 192;
/** Beyond this, `fill` is faster than a loop. */
const MAX_LOOP_WIPE_BYTES = 512;

/** The payload of an accepted record, or else its verdict. */
export type Reply = Bytes | number;

/** Threads beside the main one. */
export interface Pool {
  /** How many calls are worth running at once. */
  width(): number;
  /** Copies the input before it returns. */
  run(operation: number, input: Uint8Array, outputBytes: number): Promise<Uint8Array>;
}

/** Writes a field as its length and its bytes. */
export function writeField(
  target: Uint8Array,
  position: number,
  field: Uint8Array,
  length: number,
): void {
  target[position] = length;
  target[position + 1] = length >>> 8;
  target[position + 2] = length >>> 16;
  target[position + 3] = length >>> 24;
  // Also when it is empty, since this is what refuses a detached buffer.
  target.set(field, position + LENGTH_BYTES);
}

/** Returns where the fields end. */
export function writeFields(
  target: Uint8Array,
  start: number,
  fields: readonly Uint8Array[],
): number {
  let position = start;
  for (const field of fields) {
    const length = lengthOf(field);
    writeField(target, position, field, length);
    position += LENGTH_BYTES + length;
  }
  return position;
}

export const encodedLength = (fields: readonly Uint8Array[]): number =>
  fields.reduce((total, field) => total + LENGTH_BYTES + lengthOf(field), 0);

export const coreFailure = (operation: number, code: number): Error =>
  new Error(`xline has a bug: operation ${operation} failed with code ${code}`);

/** One curve on one engine. */
export class Engine {
  readonly backend: Backend;
  private readonly area: Bytes;
  /** The same memory, eight bytes at a time. */
  private readonly words: Float64Array;
  private readonly call: (operation: number, inputBytes: number) => number;
  readonly pool?: Pool;
  /** Puts the system's random bytes where input goes, faster than getRandomValues. It may decline. */
  private readonly fillRandom?: (length: number) => boolean;

  constructor(
    backend: Backend,
    area: Bytes,
    call: (operation: number, inputBytes: number) => number,
    pool?: Pool,
    fillRandom?: (length: number) => boolean,
  ) {
    this.backend = backend;
    this.area = area;
    this.words = new Float64Array(area.buffer, area.byteOffset, area.length / 8);
    this.call = call;
    this.pool = pool;
    this.fillRandom = fillRandom;
  }

  /** Runs an operation on one record. `keep` cuts the payload short. */
  request(operation: number, fields: readonly Uint8Array[], keep = Infinity): Reply {
    const { area } = this;
    let end = area.length;
    try {
      const start = writeFields(area, STATE_BYTES, fields);
      end = start + this.run(operation, start);
      if (area[start] !== ACCEPTED) {
        return area[start];
      }
      return end === start + 1 ? NO_BYTES : area.slice(start + 1, Math.min(end, start + 1 + keep));
    } finally {
      this.wipe(end);
    }
  }

  /** Runs an operation on records that are already encoded. `read` must not keep the output. */
  requestMany<T>(
    operation: number,
    header: readonly Uint8Array[],
    records: Uint8Array,
    read: (output: Uint8Array) => T,
  ): T {
    const { area } = this;
    let end = area.length;
    try {
      const recordsStart = writeFields(area, STATE_BYTES, header);
      area.set(records, recordsStart);
      const start = recordsStart + records.length;
      end = start + this.run(operation, start);
      return read(area.subarray(start, end));
    } finally {
      this.wipe(end);
    }
  }

  /** Up to `count` strings of bytes from the platform's secure generator: as many as fit. */
  random(count: number, length: number): Bytes[] {
    const { area } = this;
    const total = length * Math.min(count, Math.floor(TRANSFER_BYTES / length));
    const end = STATE_BYTES + total;
    if (total > MAX_SYSTEM_RANDOM_BYTES || !this.fillRandom?.(total)) {
      crypto.getRandomValues(area.subarray(STATE_BYTES, end));
    }
    const strings = new Array<Bytes>(total / length);
    for (let index = 0, start = STATE_BYTES; start < end; index++, start += length) {
      strings[index] = area.slice(start, start + length);
    }
    this.wipe(end);
    return strings;
  }

  loadTable(table: Uint8Array): void {
    this.area.set(table, TABLE_OFFSET);
  }

  /** The signature in progress. All curves on the addon share it. */
  get progress(): Uint8Array {
    return this.area.subarray(0, TABLE_OFFSET);
  }

  private wipe(end: number): void {
    const { words } = this;
    if (end - STATE_BYTES > MAX_LOOP_WIPE_BYTES) {
      this.area.fill(0, STATE_BYTES, end);
      return;
    }
    for (let index = STATE_BYTES / 8; index * 8 < end; index++) {
      words[index] = 0;
    }
  }

  private run(operation: number, inputEnd: number): number {
    const outcome = this.call(operation, inputEnd - STATE_BYTES);
    if (outcome < 0) {
      throw coreFailure(operation, outcome);
    }
    return outcome;
  }
}
