// Each scenario runs in a new process: first uses race only once, and a crash must be seen.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { ENGINES, MIB, scaled } from './support.js';

const PROCESSES = scaled({ full: 20, quick: 2 });
const THREADS = scaled({ full: 8, quick: 4 });
const TERMINATION_ROUNDS = scaled({ full: 40, quick: 4 });
const HUNG_MILLISECONDS = 600_000;

/** Rejects if the process crashes or hangs. */
async function reportOf(engine, scenario, rounds = 1) {
  const program = join(import.meta.dirname, 'threads/main.js');
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    [program, scenario, THREADS, rounds],
    { env: { ...process.env, XLINE_ENGINE: engine }, timeout: HUNG_MILLISECONDS },
  );
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

describe.each(ENGINES)('on %s', (engine) => {
  test('threads that start together agree with one that starts alone', async () => {
    const { answer } = await reportOf(engine, 'alone');
    expect(answer.engine).toBe(engine);
    for (let run = 0; run < PROCESSES; run++) {
      const { answers } = await reportOf(engine, 'together');
      expect(answers).toEqual(new Array(THREADS).fill(answer));
    }
  });

  test('threads that end during a batch leave the process working', async () => {
    const { answer } = await reportOf(engine, 'alone');
    const { ended, rss, ...after } = await reportOf(engine, 'interrupted', TERMINATION_ROUNDS);
    console.log(
      `${engine}, ${ended} threads ended, rss in MiB: ${rss.map((n) => Math.round(n / MIB)).join(' ')}`,
    );
    expect(ended).toBe(THREADS * TERMINATION_ROUNDS);
    expect(after).toEqual({ answer });
    expect(rss.at(-1) - rss[Math.floor(rss.length / 2)]).toBeLessThan(128 * MIB);
  });

  test('threads can be terminated at any moment', async () => {
    expect(await reportOf(engine, 'abrupt', TERMINATION_ROUNDS)).toEqual({
      ended: THREADS * TERMINATION_ROUNDS,
    });
  });

  test('the process can exit while its threads are in a batch', async () => {
    for (let run = 0; run < PROCESSES / 2; run++) {
      expect(await reportOf(engine, 'exit')).toEqual({ busy: THREADS });
    }
  });
});
