/**
 * Node's first message event would load its HTTP client, and hold the loop while it does. A test's
 * fake `setImmediate` would drop a turn, and leave every later call waiting.
 */
export const nextTurn = (): Promise<void> =>
  process.getBuiltinModule('node:timers/promises').scheduler.yield();
