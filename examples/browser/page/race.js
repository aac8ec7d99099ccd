// A worker that times xline and WebCrypto in turns. Each message names the page's curve and asks
// for one round.
import { loadCurve } from './curves.js';

const TURN_MILLISECONDS = 30;
/** How many of the latest rounds count. The best of them is shown, since noise only slows a round. */
const WINDOW = 6;

const { subtle } = crypto;
const message = new Uint8Array(64);

async function xlineExchange(name) {
  const curve = await loadCurve(name);
  const [own, peer] = [curve.keygen(), curve.keygen()];
  // On a SEC 1 curve WebCrypto holds the whole point, so xline gets it too.
  const peerKey = name === 'p256' ? curve.getPublicKey(peer.secretKey, false) : peer.publicKey;
  return () => curve.getSharedSecret(own.secretKey, peerKey);
}

async function webExchange(algorithm) {
  const draw = () => subtle.generateKey(algorithm, false, ['deriveBits']);
  const [own, peer] = [await draw(), await draw()];
  return () => subtle.deriveBits({ ...algorithm, public: peer.publicKey }, own.privateKey, 256);
}

async function xlineSignatures() {
  const ed25519 = await loadCurve('ed25519');
  const signer = ed25519.createSigner(ed25519.keygen().secretKey);
  const signature = signer.sign(message);
  return {
    sign: () => signer.sign(message),
    verify: () => ed25519.verify(signature, message, signer.publicKey),
  };
}

async function webSignatures() {
  const { privateKey, publicKey } = await subtle.generateKey('Ed25519', false, ['sign', 'verify']);
  const sign = () => subtle.sign('Ed25519', privateKey, message);
  const signature = await sign();
  return { sign, verify: () => subtle.verify('Ed25519', publicKey, signature, message) };
}

/** A browser may lack an algorithm. Its bar then stays empty. */
const ifSupported = (/** @type {Promise<unknown>} */ preparation) =>
  preparation.catch((error) => {
    if (error.name !== 'NotSupportedError') {
      throw error;
    }
  });

async function prepareContests(curveName) {
  const webX25519 = await ifSupported(webExchange({ name: 'X25519' }));
  const webP256 = await webExchange({ name: 'ECDH', namedCurve: 'P-256' });
  const [ours, theirs] = [await xlineSignatures(), await ifSupported(webSignatures())];
  const contests = [
    [`${curveName} against X25519`, await xlineExchange(curveName), webX25519],
    ['X25519 key exchange', await xlineExchange('x25519'), webX25519],
    ['Ed25519 signing', ours.sign, theirs?.sign],
    ['Ed25519 verification', ours.verify, theirs?.verify],
    ['P-256 key exchange', await xlineExchange('p256'), webP256],
  ];
  return contests
    .slice(curveName === 'x25519' ? 1 : 0)
    .map(([title, ...runs]) => ({ title, sides: runs.map((run) => ({ run, rates: [] })) }));
}

/** Operations per second, or undefined for a side that cannot run. */
async function takeTurn({ run, rates }) {
  if (run === undefined) {
    return undefined;
  }
  const start = performance.now();
  let calls = 0;
  while (performance.now() - start < TURN_MILLISECONDS) {
    await run();
    calls++;
  }
  rates.push((1000 * calls) / (performance.now() - start));
  rates.splice(0, rates.length - WINDOW);
  return Math.max(...rates);
}

let prepared;

async function playRound(curveName) {
  if (prepared?.curveName !== curveName) {
    prepared = { curveName, contests: await prepareContests(curveName) };
  }
  const results = [];
  for (const { title, sides } of prepared.contests) {
    results.push({ title, xline: await takeTurn(sides[0]), webCrypto: await takeTurn(sides[1]) });
  }
  return results;
}

self.onmessage = ({ data }) =>
  playRound(data).then(
    (results) => postMessage({ results }),
    (error) => postMessage({ failure: error.message }),
  );
