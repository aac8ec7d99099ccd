// Taken now, since a test's fake timers would drop a turn and leave every later call waiting.
const { setImmediate } = process.getBuiltinModule('node:timers');

/** Node's first message event would load its HTTP client, and hold the loop while it does. */
export const nextTurn = (): Promise<void> => new Promise((resume) => setImmediate(resume));
