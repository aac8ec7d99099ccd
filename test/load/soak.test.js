// Memory stays flat over millions of mixed operations, failing and aborted ones included.
import { deepStrictEqual, ok, rejects, throws } from 'node:assert';
import { expect, test } from 'vitest';
import { ed25519, kl2519, p256, x25519 } from 'xline';
import { seeded } from '../support/random.js';
import { ENGINES, MIB, scaled, settledMemory } from './support.js';

const OPERATIONS = {
  native: scaled({ full: 10_000_000, quick: 100_000 }),
  wasm: scaled({ full: 2_000_000, quick: 40_000 }),
};
const CHECKPOINTS = 10;
/** Until this checkpoint the JIT, the young heap and the allocator's arenas are still growing. */
const WARM = 4;
/** What each may grow by after that. Only `rss` sees the addon's own allocations. */
const ALLOWED_GROWTH = { heapUsed: 2 * MIB, external: MIB, rss: 32 * MIB };
const BATCH = 16;

// Each exercise checks its results, and returns how many operations it made. An item of a batch
// is one operation. The checks use node:assert, which costs far less than `expect`.

function exchange(curve) {
  const [ours, theirs] = [curve.keygen(), curve.keygen()];
  deepStrictEqual(
    curve.getSharedSecret(ours.secretKey, theirs.publicKey),
    curve.getSharedSecret(theirs.secretKey, ours.publicKey),
  );
  return 4;
}

function hide(curve) {
  ok(curve.isValidPublicKey(curve.elligator.decode(curve.elligator.keygen().representative)));
  return 3;
}

function sign(curve, message) {
  const { secretKey, publicKey } = curve.keygen();
  const signer = curve.createSigner(secretKey);
  const signature = curve.sign(message, secretKey);
  deepStrictEqual(signer.sign(message), signature);
  ok(curve.verify(signature, message, publicKey));
  signer.destroy();
  return 5;
}

function refuse(curve) {
  const smallOrder = new Uint8Array(curve.lengths.publicKey);
  throws(() => curve.getSharedSecret(curve.keygen().secretKey, smallOrder), {
    code: 'INVALID_PUBLIC_KEY',
  });
  return 2;
}

async function exchangeInBulk(curve) {
  const [ours, ...others] = await curve.batch.keygenAsync(BATCH);
  const publicKeys = others.map((pair) => pair.publicKey);
  deepStrictEqual(
    await curve.batch.getSharedSecretAsync(ours.secretKey, publicKeys),
    curve.batch.getSharedSecret(
      others.map((pair) => pair.secretKey),
      others.map(() => ours.publicKey),
    ),
  );
  return BATCH + 2 * others.length;
}

async function verifyInBulk(curve, message) {
  const items = curve.batch.keygen(BATCH).map(({ secretKey, publicKey }) => ({
    signature: curve.sign(message, secretKey),
    message,
    publicKey,
  }));
  ok(curve.createVerifier(items[0].publicKey).verify(items[0].signature, message));
  items[0].publicKey = items[1].publicKey;
  deepStrictEqual(
    await curve.batch.verifyEachAsync(items),
    items.map((_, index) => index > 0),
  );
  return 3 * BATCH + 2;
}

async function abort(curve) {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await rejects(curve.batch.keygenAsync(BATCH, options), { name: 'AbortError' });
  return 1;
}

/** Runs the mix until it has made `operations`, and returns the memory at each checkpoint. */
async function soak(engine, operations, afterRound = () => {}) {
  const [kummer, montgomery, edwards, nist] = [kl2519, x25519, ed25519, p256].map((curve) =>
    curve.withEngine(engine),
  );
  const random = seeded('soak');
  const streamed = random.bytes(40_000);
  const usages = [];
  for (let done = 0, round = 0; usages.length < CHECKPOINTS; round++) {
    const message = random.bytes(random.integer(200));
    for (let repeat = 0; repeat < 4; repeat++) {
      done += exchange(kummer) + exchange(montgomery) + sign(edwards, message);
    }
    done += hide(kummer) + sign(kummer, message) + refuse(montgomery);
    done += await exchangeInBulk(kummer);
    if (round % 8 === 0) {
      done += exchange(nist) + sign(nist, message) + sign(edwards, streamed);
      done += (await verifyInBulk(edwards, message)) + (await abort(montgomery));
    }
    afterRound();
    if (done >= ((usages.length + 1) * operations) / CHECKPOINTS) {
      usages.push(await settledMemory());
    }
  }
  return usages;
}

/** The kinds of memory that grew by more than is allowed. */
const grown = (usages) =>
  Object.keys(ALLOWED_GROWTH).filter(
    (kind) => usages.at(-1)[kind] - usages[WARM][kind] > ALLOWED_GROWTH[kind],
  );

test.each(ENGINES)('memory is flat on %s', async (engine) => {
  const usages = await soak(engine, OPERATIONS[engine]);
  for (const kind of Object.keys(ALLOWED_GROWTH)) {
    const sizes = usages.map((usage) => (usage[kind] / MIB).toFixed(1));
    console.log(`${engine}, ${OPERATIONS[engine]} operations, ${kind} in MiB: ${sizes.join(' ')}`);
  }
  expect(grown(usages)).toEqual([]);
});

test('a planted leak is noticed', async () => {
  const kept = [];
  const usages = await soak('native', 5000, () => kept.push(new Uint8Array(MIB / 4)));
  expect(grown(usages)).toContain('external');
});
