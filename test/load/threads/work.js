// What a thread does with the package.
import { createHash } from 'node:crypto';
import { ed25519, kl2519, p256, x25519 } from 'xline';

const ENDLESS_ITEMS = 4096;

const secretKey = new Uint8Array(32).fill(7);
const message = new Uint8Array(100).fill(9);

const signedBy = (curve) => ({
  signature: curve.sign(message, secretKey),
  message,
  publicKey: curve.getPublicKey(secretKey),
});

/** A digest of results that need each table that is built at first use. */
export async function answer() {
  const hash = createHash('sha256');
  for (const curve of [x25519, kl2519, p256]) {
    const publicKey = curve.getPublicKey(secretKey);
    const [inBatch] = await curve.batch.getSharedSecretAsync(secretKey, [publicKey]);
    hash.update(curve.getSharedSecret(secretKey, publicKey)).update(inBatch);
  }
  for (const curve of [ed25519, kl2519, p256]) {
    const item = signedBy(curve);
    hash.update(item.signature).update(`${await curve.batch.verifyEachAsync([item, item])}`);
  }
  return { engine: x25519.backend.engine, digest: hash.digest('hex') };
}

/** Calls the addon as often as it can, from the first use of the package on. */
export async function runTinyBatches() {
  for (;;) {
    await kl2519.batch.keygenAsync(1);
  }
}

/** Keeps one batch of each kind in flight for ever. */
export function runBatches(onProgress) {
  const peers = new Array(ENDLESS_ITEMS).fill(x25519.getPublicKey(secretKey));
  const items = new Array(ENDLESS_ITEMS).fill(signedBy(ed25519));
  const batches = [
    () => kl2519.batch.keygenAsync(ENDLESS_ITEMS, { onProgress }),
    () => x25519.batch.getSharedSecretAsync(secretKey, peers, { onProgress }),
    () => ed25519.batch.verifyEachAsync(items, { onProgress }),
  ];
  for (const batch of batches) {
    const repeat = () => batch().then(repeat);
    repeat();
  }
}
