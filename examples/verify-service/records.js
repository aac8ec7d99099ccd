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

/** @param {Buffer} body @returns {import('xline').SignedMessage[]} Views of the body. */
export function decodeRecords(body) {
  const items = [];
  for (let start = 0; start < body.length;) {
    const messageStart = start + MESSAGE_START;
    const end =
      messageStart > body.length
        ? Infinity
        : messageStart + body.readUInt16BE(start + LENGTH_START);
    if (end > body.length) {
      throw new Refusal(400, `record ${items.length} is cut short`);
    }
    items.push({
      signature: body.subarray(start, start + KEY_START),
      publicKey: body.subarray(start + KEY_START, start + LENGTH_START),
      message: body.subarray(messageStart, end),
    });
    start = end;
  }
  return items;
}
