// Other libraries' operations as things to time. `sodium` works on X25519 and Ed25519.
import * as nodeCrypto from 'node:crypto';
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import wrappers from 'libsodium-wrappers';
import * as monocypher from 'monocypher-wasm';
import native from 'sodium-native';
import { cycle, messageCount, randomMessage } from './subjects.js';

await Promise.all([wrappers.ready, monocypher.ready]);

/**
 * A library's four basic operations, in its own types.
 * @typedef {object} Library
 * @property {() => any} exchangePair
 * @property {(pair: any) => unknown} [publicKey]
 * @property {(ours: any, theirs: any) => unknown} shared
 * @property {() => any} signingPair
 * @property {(message: Uint8Array, pair: any) => any} sign
 * @property {(signature: any, message: Uint8Array, pair: any) => boolean} verify
 */

// sodium-native writes to the caller's buffers. Reusing them is its fastest use.
const [output, secretOutput, signatureOutput] = [32, 32, 64].map((length) => Buffer.alloc(length));

/** @type {Library & { keygen: () => void }} */
const sodiumNative = {
  keygen: () => native.crypto_box_keypair(output, secretOutput),
  exchangePair() {
    this.keygen();
    return { publicKey: Buffer.from(output), secretKey: Buffer.from(secretOutput) };
  },
  publicKey: (pair) => native.crypto_scalarmult_base(output, pair.secretKey),
  shared: (ours, theirs) => native.crypto_scalarmult(output, ours.secretKey, theirs.publicKey),
  signingPair() {
    const pair = { publicKey: Buffer.alloc(32), secretKey: Buffer.alloc(64) };
    native.crypto_sign_keypair(pair.publicKey, pair.secretKey);
    return pair;
  },
  sign(message, pair) {
    native.crypto_sign_detached(signatureOutput, message, pair.secretKey);
    return signatureOutput;
  },
  verify: (signature, message, pair) =>
    native.crypto_sign_verify_detached(signature, message, pair.publicKey),
};

/** @type {Library} */
const sodiumWasm = {
  exchangePair: () => wrappers.crypto_box_keypair(),
  publicKey: (pair) => wrappers.crypto_scalarmult_base(pair.privateKey),
  shared: (ours, theirs) => wrappers.crypto_scalarmult(ours.privateKey, theirs.publicKey),
  signingPair: () => wrappers.crypto_sign_keypair(),
  sign: (message, pair) => wrappers.crypto_sign_detached(message, pair.privateKey),
  verify: (signature, message, pair) =>
    wrappers.crypto_sign_verify_detached(signature, message, pair.publicKey),
};

const OPENSSL_CURVES = {
  p256: ['P-256', 'sha256'],
  p384: ['P-384', 'sha384'],
  p521: ['P-521', 'sha512'],
  b163: ['sect163r2', 'sha256'],
  b233: ['sect233r1', 'sha256'],
  b283: ['sect283r1', 'sha384'],
  b409: ['sect409r1', 'sha512'],
  b571: ['sect571r1', 'sha512'],
};

/** node:crypto with ready KeyObjects. @param {string} curve @returns {Library} */
function openssl(curve) {
  const [namedCurve, hash = null] = OPENSSL_CURVES[curve] ?? [];
  const pair = (type) => nodeCrypto.generateKeyPairSync(namedCurve ? 'ec' : type, { namedCurve });
  return {
    exchangePair: () => pair('x25519'),
    shared: (ours, theirs) =>
      nodeCrypto.diffieHellman({ privateKey: ours.privateKey, publicKey: theirs.publicKey }),
    signingPair: () => pair('ed25519'),
    sign: (message, { privateKey }) => nodeCrypto.sign(hash, message, privateKey),
    verify: (signature, message, { publicKey }) =>
      nodeCrypto.verify(hash, message, publicKey, signature),
  };
}

/** @param {string} curve @returns {Library} */
function noble(curve) {
  const nist = { p256, p384, p521 }[curve];
  const [exchange, signing] = [nist ?? x25519, nist ?? ed25519];
  return {
    exchangePair: () => exchange.keygen(),
    publicKey: (pair) => exchange.getPublicKey(pair.secretKey),
    shared: (ours, theirs) => exchange.getSharedSecret(ours.secretKey, theirs.publicKey),
    signingPair: () => signing.keygen(),
    sign: (message, pair) => signing.sign(message, pair.secretKey),
    verify: (signature, message, pair) => signing.verify(signature, message, pair.publicKey),
  };
}

/** @param {Library & { keygen?: () => void }} library @param {string} operation @param {number} messageBytes */
function subjectOf(library, operation, messageBytes) {
  if (/^(batch\.)?keygen/.test(operation)) {
    return { run: library.keygen ?? library.exchangePair };
  }
  if (/getPublicKey|getSharedSecret/.test(operation)) {
    const pair = cycle(() => library.exchangePair());
    const publicKey = library.publicKey && { run: (i) => library.publicKey(pair(i)) };
    return operation === 'getPublicKey'
      ? publicKey
      : { run: (i) => library.shared(pair(i), pair(i + 1)) };
  }
  const signed = () => {
    const [pair, message] = [library.signingPair(), randomMessage(messageBytes)];
    return { pair, message, signature: Buffer.from(library.sign(message, pair)) };
  };
  const item = cycle(signed, messageCount(messageBytes));
  return operation.endsWith('sign')
    ? { run: (i) => library.sign(item(i).message, item(i).pair) }
    : { run: (i) => library.verify(item(i).signature, item(i).message, item(i).pair) };
}

/**
 * The peer's counterpart of one of xline's operations, if it has one.
 * @param {{ peer: string, engine: string, curve: string, op: string, messageBytes?: number }} row
 * @returns {import('./timing.js').Subject | undefined}
 */
export function peerSubject({ peer, engine, curve, op, messageBytes = 64 }) {
  if (op.startsWith('elligator')) {
    const run = () =>
      Array.from({ length: 32 }, () => monocypher.crypto_hidden_key_pair(randomMessage(32)));
    return peer === 'monocypher' ? { run, items: 32 } : undefined;
  }
  const libraries = {
    sodium: engine === 'native' ? sodiumNative : sodiumWasm,
    openssl: openssl(curve),
    noble: noble(curve),
  };
  return peer === 'noble' && /^b\d/.test(curve)
    ? undefined
    : subjectOf(libraries[peer], op, messageBytes);
}
