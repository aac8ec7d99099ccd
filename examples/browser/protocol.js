// A hidden key exchange with a signed server key. The page and the server both run this file.
//
//   client -> server   representative
//   server -> client   representative, sealed signature of the transcript
//   client -> server   session id, sealed message
//   server -> client   sealed reply
//
// Every one of these bytes looks random. The signature is sealed because a plain one would not.
import { ed25519 } from 'xline/ed25519';

/** @typedef {import('xline').X25519 | import('xline').LineCurve} HidingCurve */

export const SESSION_ID_BYTES = 16;
const KEY_BYTES = 32;
const SEALED_PARTS = ['signature', 'message', 'reply'];
/** Each key seals one thing, so a fixed nonce is safe. */
const CIPHER = { name: 'AES-GCM', iv: new Uint8Array(12) };

const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
const SIGNING = { context: utf8('xline example: server key') };

export const concat = (/** @type {Uint8Array[]} */ ...parts) =>
  Uint8Array.from(parts.flatMap((part) => [...part]));

/** It holds the representatives as they were sent, never the keys that they decode to. */
const transcriptOf = (curve, clientRepresentative, serverRepresentative) =>
  concat(utf8(`${curve.name}\0`), clientRepresentative, serverRepresentative);

/** Uses up the hidden key. @param {HidingCurve} curve */
async function deriveSession(curve, secretKey, peerRepresentative, transcript) {
  const secret = curve.getSharedSecret(secretKey, curve.elligator.decode(peerRepresentative));
  secretKey.fill(0);
  const material = await crypto.subtle.importKey('raw', secret, 'HKDF', false, [
    'deriveBits',
    'deriveKey',
  ]);
  secret.fill(0);

  const hkdf = (label) => ({ name: 'HKDF', hash: 'SHA-256', salt: transcript, info: utf8(label) });
  const keys = {};
  for (const part of SEALED_PARTS) {
    const kind = { name: CIPHER.name, length: 8 * KEY_BYTES };
    const uses = ['encrypt', 'decrypt'];
    keys[part] = await crypto.subtle.deriveKey(hkdf(part), material, kind, false, uses);
  }
  return {
    id: new Uint8Array(await crypto.subtle.deriveBits(hkdf('id'), material, 8 * SESSION_ID_BYTES)),
    async seal(part, bytes) {
      const key = keys[part];
      // A second use of the key, and so of the nonce, now fails.
      delete keys[part];
      return new Uint8Array(await crypto.subtle.encrypt(CIPHER, key, bytes));
    },
    async open(part, bytes) {
      try {
        return new Uint8Array(await crypto.subtle.decrypt(CIPHER, keys[part], bytes));
      } catch {
        throw new Error(`the sealed ${part} was changed on the way`);
      }
    },
  };
}

/** The client's side. @param {HidingCurve} curve @param {Uint8Array} serverKey */
export function startHandshake(curve, serverKey) {
  const { secretKey, representative: hello } = curve.elligator.keygen();
  return {
    hello,
    /** @param {Uint8Array} answer */
    async finish(answer) {
      const theirs = answer.subarray(0, hello.length);
      const transcript = transcriptOf(curve, hello, theirs);
      const session = await deriveSession(curve, secretKey, theirs, transcript);
      const signature = await session.open('signature', answer.subarray(hello.length));
      if (!ed25519.verify(signature, transcript, serverKey, SIGNING)) {
        throw new Error('the signature is not from the expected server');
      }
      return session;
    },
  };
}

/** The server's side. @param {HidingCurve} curve @param {import('xline').Signer<object>} signer */
export async function answerHandshake(curve, signer, /** @type {Uint8Array} */ hello) {
  const { secretKey, representative } = curve.elligator.keygen();
  const transcript = transcriptOf(curve, hello, representative);
  const session = await deriveSession(curve, secretKey, hello, transcript);
  const signature = await session.seal('signature', signer.sign(transcript, SIGNING));
  return { session, answer: concat(representative, signature) };
}
