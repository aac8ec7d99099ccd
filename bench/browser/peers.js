// Other libraries' operations as things to time in a page.
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import sodium from 'libsodium-wrappers';
import { KEYS, messageCount, randomMessage } from '../subjects.js';

/**
 * A library's operations for one purpose, in its own types. A key pair is ready to use.
 * @typedef {object} Library
 * @property {() => any} keygen
 * @property {(ours: any, theirs: any) => unknown} [getSharedSecret]
 * @property {(message: Uint8Array, pair: any) => any} [sign]
 * @property {(signature: any, message: Uint8Array, pair: any) => unknown} [verify]
 * @property {boolean} [isAsync]
 */

/** Each curve's exchange and signature algorithms, as WebCrypto names them. */
const WEB_ALGORITHMS = {
  x25519: [{ name: 'X25519' }],
  ed25519: [undefined, { name: 'Ed25519' }],
  ...Object.fromEntries(
    Object.entries({ 256: 'SHA-256', 384: 'SHA-384', 521: 'SHA-512' }).map(([bits, hash]) => [
      `p${bits}`,
      ['ECDH', 'ECDSA'].map((name) => ({ name, namedCurve: `P-${bits}`, hash })),
    ]),
  ),
};

/** @param {string} curve @param {boolean} signs @returns {Library} */
function webCrypto(curve, signs) {
  const { subtle } = crypto;
  const algorithm = WEB_ALGORITHMS[curve][signs ? 1 : 0];
  return {
    isAsync: true,
    keygen: () => subtle.generateKey(algorithm, false, signs ? ['sign', 'verify'] : ['deriveBits']),
    getSharedSecret: (ours, theirs) =>
      subtle.deriveBits({ name: algorithm.name, public: theirs.publicKey }, ours.privateKey, 256),
    sign: (message, pair) => subtle.sign(algorithm, pair.privateKey, message),
    verify: (signature, message, pair) =>
      subtle.verify(algorithm, pair.publicKey, signature, message),
  };
}

/** @param {string} curve @returns {Promise<Library | undefined>} */
async function libsodium(curve) {
  await sodium.ready;
  return {
    x25519: {
      keygen: () => sodium.crypto_box_keypair(),
      getSharedSecret: (ours, theirs) =>
        sodium.crypto_scalarmult(ours.privateKey, theirs.publicKey),
    },
    ed25519: {
      keygen: () => sodium.crypto_sign_keypair(),
      sign: (message, pair) => sodium.crypto_sign_detached(message, pair.privateKey),
      verify: (signature, message, pair) =>
        sodium.crypto_sign_verify_detached(signature, message, pair.publicKey),
    },
  }[curve];
}

/** @param {string} name @returns {Library} */
function noble(name) {
  const curve = { x25519, ed25519, p256, p384, p521 }[name];
  return {
    keygen: () => curve.keygen(),
    getSharedSecret: (ours, theirs) => curve.getSharedSecret(ours.secretKey, theirs.publicKey),
    sign: (message, pair) => curve.sign(message, pair.secretKey),
    verify: (signature, message, pair) => curve.verify(signature, message, pair.publicKey),
  };
}

/** The crate of test/oracle. @param {string} curve @returns {Promise<Library | undefined>} */
async function dalek(curve) {
  const oracle = await import(new URL('/oracle.js', location.href).href);
  await oracle.default();
  return {
    x25519: {
      keygen() {
        const secretKey = randomMessage(32);
        return { secretKey, publicKey: oracle.x25519PublicKey(secretKey) };
      },
      getSharedSecret: (ours, theirs) =>
        oracle.x25519SharedSecret(ours.secretKey, theirs.publicKey),
    },
    ed25519: {
      keygen() {
        const signer = new oracle.Ed25519Signer(randomMessage(32));
        return { signer, publicKey: signer.publicKey() };
      },
      sign: (message, pair) => pair.signer.sign(message),
      verify: (signature, message, pair) =>
        oracle.ed25519Verify(signature, message, pair.publicKey),
    },
  }[curve];
}

const LIBRARIES = { WebCrypto: webCrypto, libsodium, noble, dalek };

/** @template T @param {() => Promise<T>} make @returns {Promise<(index: number) => T>} */
async function cycleAsync(make, count = KEYS) {
  const values = await Promise.all(Array.from({ length: count }, make));
  return (index) => values[index % count];
}

/**
 * @param {Library} library @param {string} operation @param {number} messageBytes
 * @returns {Promise<(index: number) => unknown>}
 */
async function callOf(library, operation, messageBytes) {
  if (operation === 'keygen') {
    return library.keygen;
  }
  if (operation === 'getSharedSecret') {
    const pair = await cycleAsync(async () => library.keygen());
    return (i) => library.getSharedSecret(pair(i), pair(i + 1));
  }
  const item = await cycleAsync(async () => {
    const [pair, message] = [await library.keygen(), randomMessage(messageBytes)];
    const signature = await library.sign(message, pair);
    if (!(await library.verify(signature, message, pair))) {
      throw new Error('a peer refused its own signature');
    }
    return { pair, message, signature };
  }, messageCount(messageBytes));
  return operation === 'sign'
    ? (i) => library.sign(item(i).message, item(i).pair)
    : (i) => library.verify(item(i).signature, item(i).message, item(i).pair);
}

/**
 * A peer's counterpart of `keygen`, `getSharedSecret`, `sign` or `verify`, if it has one. For a
 * curve that no peer has, that is X25519 or Ed25519.
 * @param {string} peer @param {string} curve @param {string} operation
 */
export async function peerSubject(peer, curve, operation, messageBytes = 64) {
  const signs = ['sign', 'verify'].includes(operation) || curve === 'ed25519';
  const standIn = signs ? 'ed25519' : 'x25519';
  const library = await LIBRARIES[peer](curve in WEB_ALGORITHMS ? curve : standIn, signs);
  return (
    library && { run: await callOf(library, operation, messageBytes), isAsync: library.isAsync }
  );
}
