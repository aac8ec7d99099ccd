/** Node's first message event would load its HTTP client, and hold the loop while it does. */
export const nextTurn = (): Promise<void> => new Promise((resume) => setImmediate(resume));
