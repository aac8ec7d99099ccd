// The Async calls: their options, their progress, and where their slices run.
import type { Engine } from '../engine/engine.ts';
import { invalidArgument } from '../errors.ts';
import type { Options } from '../options.ts';
import type { AsyncOptions } from '../types.ts';
import { encode, type Job } from './job.ts';
import type { Records } from './records.ts';
import { Slices } from './slices.ts';
import { Gate, inOwnTurn } from './turns.ts';

export const ASYNC_OPTIONS = ['signal', 'onProgress'];

const MAX_INPUT_BYTES = 2 ** 28;

const poolThreads = /* @__PURE__ */ new Gate();

export function readAsyncOptions({ signal, onProgress }: Options): AsyncOptions {
  if (
    signal !== undefined &&
    typeof (signal as AbortSignal | null)?.throwIfAborted !== 'function'
  ) {
    throw invalidArgument('signal must be an AbortSignal');
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalidArgument('onProgress must be a function');
  }
  return { signal, onProgress } as AsyncOptions;
}

export const copyInputs = (job: Job<unknown>): Records | undefined =>
  job.makesInput ? undefined : encode(job, 0, job.count, MAX_INPUT_BYTES);

export async function runJobAsync<T>(
  engine: Engine,
  job: Job<T>,
  { signal, onProgress }: AsyncOptions,
  inputs = copyInputs(job),
): Promise<T[]> {
  const { pool } = engine;
  const width = pool?.width() ?? 1;
  const slices = new Slices(engine, job, inputs);
  let done = 0;
  let hasFailed = false;

  async function advance(): Promise<void> {
    signal?.throwIfAborted();
    if (hasFailed || slices.left === 0) {
      return;
    }
    const count = pool ? await slices.runOnPool(pool, width) : slices.runHere();
    done += count;
    if (!hasFailed && !signal?.aborted) {
      onProgress?.(done, job.count);
    }
  }

  async function work(): Promise<void> {
    while (!hasFailed && slices.left > 0) {
      await (pool ? poolThreads.run(width, advance) : inOwnTurn(advance));
    }
  }

  try {
    signal?.throwIfAborted();
    await Promise.all(Array.from({ length: width }, work));
    signal?.throwIfAborted();
    return slices.results;
  } catch (error) {
    hasFailed = true;
    inputs?.release();
    throw error;
  }
}
