// Messages, which may be far longer than the scratch area.
import { asBytes, lengthOf, viewOf } from '../bytes.ts';
import type { Engine } from '../engine/engine.ts';
import { invalidArgument } from '../errors.ts';
import { ABSORB } from '../generated/abi.ts';

const MAX_MESSAGE_BYTES = 2 ** 31 - 1;

/** A message up to this long goes to the core whole. A longer one streams in parts of this size. */
export const PART_BYTES = 32768;

export function checkedLength(message: Uint8Array): number {
  const length = lengthOf(message);
  if (length > MAX_MESSAGE_BYTES) {
    throw invalidArgument(`a message has at most ${MAX_MESSAGE_BYTES} bytes, not ${length}`);
  }
  return length;
}

export function readMessage(value: unknown): Uint8Array {
  const message = asBytes(value, 'message');
  checkedLength(message);
  return message;
}

/** Feeds a message to the signature in progress. */
export function absorb(engine: Engine, header: Uint8Array[], message: Uint8Array): void {
  const length = lengthOf(message);
  for (let start = 0; start < length; start += PART_BYTES) {
    engine.request(ABSORB, [
      ...header,
      viewOf(message, start, Math.min(PART_BYTES, length - start)),
    ]);
  }
}
