// One past each limit is refused before any work is done or any input is copied.
import { describe, expect, test } from 'vitest';
import { ed25519, kl2519, p256 } from 'xline';
import { ENGINES, MIB, timed } from './support.js';

const MAX_MESSAGE_BYTES = 2 ** 31 - 1;
const MAX_ITEMS = 2 ** 20;
const MAX_ASYNC_BYTES = 2 ** 28;
/** A refusal takes microseconds, and the work that it spares takes seconds. */
const AT_ONCE_SECONDS = 0.25;

/** Its pages are never touched, so it takes no memory. */
const tooLong = new Uint8Array(MAX_MESSAGE_BYTES + 1);

async function expectRefusal(limit, call) {
  const peakBefore = process.resourceUsage().maxRSS;
  const { result, seconds } = await timed(() =>
    Promise.resolve()
      .then(call)
      .catch((error) => error),
  );
  expect(result).toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringContaining(`${limit}`),
  });
  expect(seconds).toBeLessThan(AT_ONCE_SECONDS);
  expect(1024 * (process.resourceUsage().maxRSS - peakBefore)).toBeLessThan(64 * MIB);
}

describe.each(ENGINES)('on %s', (engine) => {
  describe.each([kl2519, ed25519, p256].map((curve) => curve.withEngine(engine)))(
    '$name',
    (curve) => {
      const { batch } = curve;
      const { secretKey, publicKey } = curve.keygen();
      const signature = curve.sign(publicKey, secretKey);
      const itemWith = (message) => ({ signature, message, publicKey });

      test('a message one byte too long', async () => {
        for (const call of [
          () => curve.sign(tooLong, secretKey),
          () => curve.createSigner(secretKey).sign(tooLong),
          () => curve.verify(signature, tooLong, publicKey),
          () => curve.createVerifier(publicKey).verify(signature, tooLong),
          () => batch.verifyEach([itemWith(tooLong)]),
          () => batch.verifyEachAsync([itemWith(tooLong)]),
        ]) {
          await expectRefusal(MAX_MESSAGE_BYTES, call);
        }
      });

      test.each(['', 'Async'])('a batch%s of one item too many', async (suffix) => {
        const items = new Array(MAX_ITEMS + 1).fill(itemWith(publicKey));
        await expectRefusal(MAX_ITEMS, () => batch[`keygen${suffix}`](items.length));
        await expectRefusal(MAX_ITEMS, () => batch[`verifyEach${suffix}`](items));
        if (curve.getSharedSecret) {
          items.fill(publicKey);
          await expectRefusal(MAX_ITEMS, () => batch[`getSharedSecret${suffix}`](secretKey, items));
        }
      });

      test('an Async call with one byte too many', async () => {
        const message = tooLong.subarray(
          0,
          MAX_ASYNC_BYTES + 1 - signature.length - publicKey.length,
        );
        await expectRefusal(MAX_ASYNC_BYTES, () => batch.verifyEachAsync([itemWith(message)]));
      });
    },
  );
});
