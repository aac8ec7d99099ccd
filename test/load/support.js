import { setImmediate } from 'node:timers/promises';

export const ENGINES = ['native', 'wasm'];

export const MIB = 2 ** 20;

/** The size to use in this run. */
export const scaled = ({ full, quick }) => (process.env.XLINE_LOAD === 'quick' ? quick : full);

/** A call's result, and the processor time of all threads, which a busy machine barely changes. */
export async function timed(call) {
  const before = process.cpuUsage();
  const result = await call();
  const { user, system } = process.cpuUsage(before);
  return { result, seconds: (user + system) / 1e6 };
}

/** The memory in use, once garbage has gone. Buffers are freed a turn after their collection. */
export async function settledMemory() {
  for (let pass = 0; pass < 2; pass++) {
    globalThis.gc();
    await setImmediate();
  }
  return process.memoryUsage();
}
