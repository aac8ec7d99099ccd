// Cuts an Async job into slices that take a few milliseconds, and runs them.
import { type Engine, encodedLength, type Pool, writeFields } from '../engine/engine.ts';
import { collect, encode, fittingArea, type Job, runSlice } from './job.ts';
import type { Records } from './records.ts';

/** A slice on this thread holds the event loop. */
const OWN_SLICE_MILLISECONDS = 3;
/** One on the pool does not, and each hand-over wakes two threads. */
const POOL_SLICE_MILLISECONDS = 10;
/** A turn of the loop that has taken less than this goes on to another slice. */
const SHORT_TURN_MILLISECONDS = 1;
/** Several slices' results may be collected in one turn of the loop. */
const MAX_SLICE_ITEMS = 512;
const FIRST_POOL_SLICE_ITEMS = 128;
/** This thread copies and wipes a slice for the pool. */
export const MAX_POOL_SLICE_BYTES = 2 ** 20;
const MAX_GROWTH = 4;
/** The core works best on multiples of this. */
const GROUP = 16;

/** After a slice of `count` items, of which `proven` fitted in that share of a slice's time. */
function nextSize(count: number, proven: number, share: number): number {
  // A coarse clock may not have moved.
  const size = Math.min(proven / (share || 1 / MAX_GROWTH), MAX_GROWTH * count, MAX_SLICE_ITEMS);
  return Math.max(1, Math.floor(size >= GROUP ? size - (size % GROUP) : size));
}

export class Slices<T> {
  readonly results: T[];
  /** The items that no slice has taken. */
  left: number;
  private size: number;
  private readonly engine: Engine;
  private readonly job: Job<T>;
  /** The copy of every record, unless the job makes its own. */
  private readonly inputs?: Records;

  constructor(engine: Engine, job: Job<T>, inputs?: Records) {
    this.results = new Array<T>(job.count);
    this.left = job.count;
    this.size = engine.pool ? FIRST_POOL_SLICE_ITEMS : 1;
    this.engine = engine;
    this.job = job;
    this.inputs = inputs;
  }

  /** Runs one turn's work on this thread. Returns how many items that was. */
  runHere(): number {
    const { engine, job, results, left } = this;
    const turnStarted = performance.now();
    let now = turnStarted;
    // Some platforms stop the clock while code runs, so the count bounds a turn too.
    const isShort = (): boolean =>
      now - turnStarted < SHORT_TURN_MILLISECONDS && left - this.left < MAX_SLICE_ITEMS;
    while (this.left > 0 && isShort()) {
      const started = now;
      const [count, accepted] = this.take(this.size, (input, first, length) =>
        runSlice(engine, job, input, results, first, length),
      );
      now = performance.now();
      const share = (now - started) / OWN_SLICE_MILLISECONDS;
      // A refusal may cost nothing, so only accepted items show that a larger slice would fit.
      this.size =
        share > 1
          ? nextSize(count, count, share)
          : Math.max(this.size, nextSize(count, accepted, share));
    }
    return left - this.left;
  }

  /** Runs one slice on one of `width` threads. Returns how many items it had. */
  async runOnPool(pool: Pool, width: number): Promise<number> {
    const { job } = this;
    // Slices shrink towards the end, so that the threads finish together.
    const size = Math.min(this.size, GROUP * Math.ceil(this.left / (GROUP * width)));
    const started = performance.now();
    const [count, running] = this.take(size, async (records, first, length) => {
      const header = job.header?.(length) ?? [];
      const input = new Uint8Array(encodedLength(header) + records.length);
      input.set(records, writeFields(input, 0, header));
      const pending = pool.run(job.operation, input, length * job.replyBytes);
      input.fill(0);
      const output = await pending;
      collect(job, output, this.results, first);
      output.fill(0);
    });
    await running;
    this.size = nextSize(count, count, (performance.now() - started) / POOL_SLICE_MILLISECONDS);
    return count;
  }

  /** Hands up to `most` records to `run`, and wipes them as it returns. Also returns their count. */
  private take<R>(
    most: number,
    run: (input: Uint8Array, first: number, count: number) => R,
  ): [number, R] {
    const { engine, job, inputs, left } = this;
    const first = job.count - left;
    const records = inputs ?? encode(job, first, Math.min(most, left));
    const offset = inputs ? first : 0;
    const count = engine.pool
      ? records.fitting(offset, most, MAX_POOL_SLICE_BYTES, 0)
      : fittingArea(job, records, offset, most);
    const input = records.range(offset, count);
    this.left -= count;
    try {
      return [count, run(input, first, count)];
    } finally {
      input.fill(0);
      if (records !== inputs) {
        records.release();
      }
    }
  }
}
