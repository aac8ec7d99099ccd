// One buffer that private copies reuse. Fresh memory costs a tenth of a key generation for a small
// batch, and a seventh of the signature for a long message.
import { NO_BYTES } from './bytes.ts';

const MIN_BYTES = 2 ** 15;
const MAX_KEPT_BYTES = 2 ** 22;

let spare: Uint8Array = NO_BYTES;

/** A buffer of at least this length, which no one else holds. */
export function borrow(length: number): Uint8Array {
  const buffer = spare;
  if (buffer === NO_BYTES || buffer.length < length) {
    return new Uint8Array(Math.max(length, MIN_BYTES));
  }
  spare = NO_BYTES;
  return buffer;
}

/** Wipes what was used of a borrowed buffer. Call it once, when no view of it is in use. */
export function giveBack(buffer: Uint8Array, usedBytes: number): void {
  buffer.fill(0, 0, usedBytes);
  if (buffer.length > spare.length && buffer.length <= MAX_KEPT_BYTES) {
    spare = buffer;
  }
}
