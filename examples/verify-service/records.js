// The body of a request: records of a signature, a public key, a 16-bit length and a message.
import { ed25519 } from 'xline/ed25519';
import { Refusal } from '../http.js';

const KEY_START = ed25519.lengths.signature;
const LENGTH_START = KEY_START + ed25519.lengths.publicKey;
const MESSAGE_START = LENGTH_START + 2;

/** @param {import('xline').SignedMessage[]} items */
export function encodeRecords(items) {
  return Buffer.concat(
    items.flatMap(({ signature, publicKey, message }) => [
      signature,
      publicKey,
      Uint8Array.of(message.length >> 8, message.length & 255),
      message,
    ]),
  );
}

/** Where each record starts, and then where the last one ends. @param {Buffer} body */
export function findRecords(body) {
  const bounds = [0];
  for (let start = 0; start < body.length; bounds.push(start)) {
    const messageStart = start + MESSAGE_START;
    start =
      messageStart > body.length
        ? Infinity
        : messageStart + body.readUInt16BE(start + LENGTH_START);
    if (start > body.length) {
      throw new Refusal(400, `record ${bounds.length - 1} is cut short`);
    }
  }
  return bounds;
}

/**
 * @param {Buffer} body @param {number[]} bounds A run of those from `findRecords`.
 * @returns {import('xline').SignedMessage[]} Views of the body.
 */
export const decodeRecords = (body, bounds) =>
  bounds.slice(0, -1).map((start, index) => ({
    signature: body.subarray(start, start + KEY_START),
    publicKey: body.subarray(start + KEY_START, start + LENGTH_START),
    message: body.subarray(start + MESSAGE_START, bounds[index + 1]),
  }));
