import { describe, expect, test } from 'vitest';
import { concat, fromLittleEndian, toLittleEndian } from '../support/bytes.js';
import { errorWithCode, rowNamed, thrownBy } from '../support/curves.js';
import { seeded } from '../support/random.js';
import { isSec1, samplesWith } from '../support/samples.js';

const random = seeded('batch');
const INVALID = errorWithCode('INVALID_ARGUMENT');
const SIZES = [0, 1, 3, 4, 9, 17, 300];

describe.each(samplesWith('keygen'))('keys: %s', (_, curve) => {
  test('are distinct and match', async () => {
    for (const pairs of [curve.batch.keygen(300), await curve.batch.keygenAsync(300)]) {
      expect(new Set(pairs.map((pair) => pair.secretKey.join())).size).toBe(300);
      expect(pairs.map((pair) => pair.publicKey)).toEqual(
        pairs.map((pair) => curve.getPublicKey(pair.secretKey)),
      );
    }
    expect([curve.batch.keygen(0), await curve.batch.keygenAsync(0)]).toEqual([[], []]);
  });

  test('a count must be a whole number within the limit', async () => {
    for (const count of [-1, 1.5, Number.NaN, '3', undefined, 2 ** 20 + 1]) {
      expect(thrownBy(() => curve.batch.keygen(count))).toMatchObject(INVALID);
      await expect(curve.batch.keygenAsync(count)).rejects.toMatchObject(INVALID);
    }
  });

  test('progress rises to the total, and other tasks run meanwhile', async () => {
    const reports = [];
    let turns = 0;
    const counting = setInterval(() => turns++);
    await curve.batch.keygenAsync(1500, {
      onProgress: (done, total) => reports.push([done, total]),
    });
    clearInterval(counting);
    expect(reports.at(-1)).toEqual([1500, 1500]);
    expect(reports.every(([done], index) => index === 0 || done > reports[index - 1][0])).toBe(
      true,
    );
    expect(reports.length).toBeGreaterThan(2);
    expect(turns).toBeGreaterThan(0);
  });

  test('a signal or a throwing callback stops the work', async () => {
    const reason = new Error('enough');
    await expect(curve.batch.keygenAsync(0, { signal: AbortSignal.abort(reason) })).rejects.toBe(
      reason,
    );
    const controller = new AbortController();
    let reports = 0;
    const onProgress = () => {
      reports++;
      controller.abort(reason);
    };
    await expect(
      curve.batch.keygenAsync(2 ** 20, { signal: controller.signal, onProgress }),
    ).rejects.toBe(reason);
    const fail = () => {
      throw reason;
    };
    await expect(curve.batch.keygenAsync(2 ** 20, { onProgress: fail })).rejects.toBe(reason);
    expect(await curve.batch.keygenAsync(40)).toHaveLength(40);
    expect(reports).toBe(1);
  });
});

describe.each(samplesWith('getSharedSecret'))('key exchange: %s', (_, curve) => {
  const single = (secretKey, publicKey) =>
    curve.isValidPublicKey(publicKey) ? curve.getSharedSecret(secretKey, publicKey) : undefined;
  const BAD_KEYS = [
    new Uint8Array(curve.lengths.publicKey),
    new Uint8Array(3),
    new Uint8Array(50_000),
  ];

  test.each(SIZES)('%i items give the answers of single calls', async (count) => {
    const secretKeys = curve.batch.keygen(count).map((pair) => pair.secretKey);
    const peers = curve.batch
      .keygen(count)
      .map((pair) => (random.integer(5) ? pair.publicKey : random.pick(BAD_KEYS)));
    const expected = peers.map((peer, index) => single(secretKeys[index], peer));
    expect(curve.batch.getSharedSecret(secretKeys, peers)).toEqual(expected);
    expect(await curve.batch.getSharedSecretAsync(secretKeys, peers)).toEqual(expected);
    const { secretKey } = curve.keygen();
    expect(curve.batch.getSharedSecret(secretKey, peers)).toEqual(
      peers.map((peer) => single(secretKey, peer)),
    );
  });

  test('inputs are copied before the call returns', async () => {
    const [{ secretKey }, peers] = [
      curve.keygen(),
      curve.batch.keygen(200).map((pair) => pair.publicKey),
    ];
    const expected = curve.batch.getSharedSecret(secretKey, peers);
    const pending = curve.batch.getSharedSecretAsync(secretKey, peers);
    for (const bytes of [secretKey, ...peers.splice(0)]) {
      bytes.fill(0);
    }
    expect(await pending).toEqual(expected);
  });

  test('bad lists are refused', () => {
    const { secretKey, publicKey } = curve.keygen();
    expect(
      thrownBy(() => curve.batch.getSharedSecret([secretKey], [publicKey, publicKey])),
    ).toMatchObject(INVALID);
    expect(
      thrownBy(() => curve.batch.getSharedSecret(secretKey, new Array(2 ** 20 + 1))),
    ).toMatchObject(INVALID);
    for (const bad of [new Uint8Array(2), ...(isSec1(curve) ? [secretKey.map(() => 0)] : [])]) {
      const error = thrownBy(() =>
        curve.batch.getSharedSecret([secretKey, bad], [publicKey, publicKey]),
      );
      expect(error).toMatchObject(errorWithCode('INVALID_SECRET_KEY'));
      expect(error.message).toMatch(/^secretKeys\[1\]: /);
    }
    expect(() => curve.batch.getSharedSecret(secretKey, publicKey)).toThrow(
      /publicKeys must be an array/,
    );
    expect(() => curve.batch.getSharedSecret(secretKey, [publicKey, 'ab'])).toThrow(
      /publicKeys\[1\] must be/,
    );
  });
});

describe.each(samplesWith('verify'))('verification: %s', (_, curve) => {
  function signedItem(length = random.integer(200)) {
    const [{ secretKey, publicKey }, message] = [curve.keygen(), random.bytes(length)];
    return { signature: curve.sign(message, secretKey), message, publicKey };
  }

  const SPOILERS = [
    (item) => ({ ...item, message: concat(item.message, [0]) }),
    (item) => ({ ...item, signature: item.signature.subarray(1) }),
    (item) => ({ ...item, signature: random.bytes(item.signature.length) }),
    (item) => ({ ...item, publicKey: random.bytes(item.publicKey.length) }),
  ];

  test.each(SIZES)('of %i items, a bad one changes no other answer', async (count) => {
    const expected = Array.from({ length: count }, () => random.integer(12) > 0);
    const items = expected.map((isValid) =>
      isValid ? signedItem() : random.pick(SPOILERS)(signedItem()),
    );
    expect(curve.batch.verifyEach(items)).toEqual(expected);
    expect(await curve.batch.verifyEachAsync(items)).toEqual(expected);
  });

  test('long and short messages mix, also in calls that overlap', async () => {
    const items = [10, 32768, 32768, 32769, 0, 1_200_000, 20_000].map(signedItem);
    items.push({ ...items[3], message: items[5].message });
    const expected = items.map((_item, index) => index < 7);
    expect(curve.batch.verifyEach(items)).toEqual(expected);
    const reports = [];
    const pending = [
      curve.batch.verifyEachAsync(items, { onProgress: (done) => reports.push(done) }),
      curve.batch.verifyEachAsync(items.toReversed()),
    ];
    items[5].message.fill(0);
    expect(await Promise.all(pending)).toEqual([expected, expected.toReversed()]);
    expect(reports.at(-1)).toBe(items.length);
  });

  test('messages far longer than the first, and a getter that runs another batch', async () => {
    const items = [0, 3000, 30_000, 30_000, 5].map(signedItem);
    const { message } = items[2];
    Object.defineProperty(items[2], 'message', {
      get: () => curve.batch.verifyEach([items[0]])[0] && message,
    });
    const expected = items.map(() => true);
    expect(curve.batch.verifyEach(items)).toEqual(expected);
    expect(await curve.batch.verifyEachAsync(items)).toEqual(expected);
  });

  test('getters may share one buffer for long messages', async () => {
    const { message, ...claim } = signedItem(1_100_000);
    const buffer = message.slice();
    const items = [1, 0, 1].map((flip) => ({
      ...claim,
      get message() {
        return buffer.fill(message[0] ^ flip, 0, 1);
      },
    }));
    expect(curve.batch.verifyEach(items)).toEqual([false, true, false]);
    expect(await curve.batch.verifyEachAsync(items)).toEqual([false, true, false]);
  });

  test('an abort in the last report still rejects', async () => {
    const controller = new AbortController();
    const onProgress = (done, total) => done === total && controller.abort('late');
    const items = [10, 1_100_000].map(signedItem);
    await expect(
      curve.batch.verifyEachAsync(items, { signal: controller.signal, onProgress }),
    ).rejects.toBe('late');
  });

  test('more than 256 MiB is refused at once', async () => {
    const items = new Array(257).fill({ ...signedItem(), message: new Uint8Array(1 << 20) });
    await expect(curve.batch.verifyEachAsync(items)).rejects.toMatchObject(INVALID);
  });

  test.runIf(curve.family === 'edwards')(
    'errors that cancel in an unweighted sum are caught',
    () => {
      const n = BigInt(rowNamed(curve.name).order);
      const half = curve.lengths.publicKey;
      const items = [1n, n - 1n].map((shift) => {
        const item = signedItem();
        item.signature.set(
          toLittleEndian((fromLittleEndian(item.signature.subarray(half)) + shift) % n, half),
          half,
        );
        return item;
      });
      expect(curve.batch.verifyEach(items)).toEqual([false, false]);
    },
  );
});
