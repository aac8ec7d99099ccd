// No secret stays in wasm memory or in the addon's scratch area.
import { describe, expect, test, vi } from 'vitest';
import { curveNamed, rows, thrownBy } from '../support/curves.js';
import { freshCopy } from '../support/kernels.js';
import { seeded } from '../support/random.js';
import { samplesWith } from '../support/samples.js';

const random = seeded('wiping');

/** A fresh copy of a curve, and the memory that its engine works in. */
function openWithMemory({ name, backend }) {
  const [instantiate, dlopen] = [WebAssembly.Instance, process.dlopen];
  let buffer;
  // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
  vi.spyOn(WebAssembly, 'Instance').mockImplementation(function (module) {
    const instance = new instantiate(module);
    buffer = instance.exports.memory.buffer;
    return instance;
  });
  vi.spyOn(process, 'dlopen').mockImplementation((addon, path) => {
    dlopen(addon, path);
    const area = addon.exports.createArea();
    addon.exports = { ...addon.exports, createArea: () => area };
    buffer = area.buffer;
  });
  const curve = freshCopy()[name].withEngine(backend.engine);
  vi.restoreAllMocks();
  return { curve, memory: Buffer.from(buffer) };
}

/** Whether any eight bytes of the secret, forwards or backwards, are in the memory. */
const holds = (memory, secret) =>
  [secret, secret.toReversed()].some((bytes) =>
    [1, 9, 17].some((start) => memory.includes(bytes.subarray(start, start + 8))),
  );

/** Each secret operation, succeeding and failing. A call returns the secrets that it made. */
function secretCalls(curve, secretKey) {
  const peer = curve.keygen().publicKey;
  const [short, long] = [random.bytes(20), random.bytes(50_000)];
  const done = () => [];
  const exchange = [
    () => [curve.getSharedSecret(secretKey, peer)],
    () => done(thrownBy(() => curve.getSharedSecret(secretKey, new Uint8Array(peer.length)))),
    () => curve.batch.getSharedSecret(secretKey, new Array(9).fill(peer)),
  ];
  const signing = [
    () => done(curve.sign(short, secretKey)),
    () => done(curve.sign(long, secretKey)),
    () => done(curve.createSigner(secretKey).sign(short)),
    () => done(thrownBy(() => curve.sign(long, secretKey, { prehash: false }))),
  ];
  return [
    () => done(curve.getPublicKey(secretKey)),
    () => [curve.keygen().secretKey],
    () => curve.batch.keygen(9).map((pair) => pair.secretKey),
    ...(curve.getSharedSecret ? exchange : []),
    ...(curve.sign ? signing : []),
    ...(curve.elligator ? [() => [curve.elligator.keygen().secretKey]] : []),
  ];
}

describe.each(samplesWith('keygen'))('%s', (_, sample) => {
  test('no call leaves a secret behind', () => {
    const { curve, memory } = openWithMemory(sample);
    const { secretKey } = curve.keygen();
    for (const call of secretCalls(curve, secretKey)) {
      const made = call();
      expect(
        [secretKey, ...made].some((secret) => holds(memory, secret)),
        `${call}`,
      ).toBe(false);
    }
    memory.set(secretKey, 100);
    expect(holds(memory, secretKey)).toBe(true);
  });

  test.runIf(sample.sign)('destroy erases the expanded key', () => {
    const { secretKey } = sample.keygen();
    const slice = vi.spyOn(Uint8Array.prototype, 'slice');
    const signer = sample.createSigner(secretKey);
    const expanded = slice.mock.results[0].value;
    slice.mockRestore();
    expect(expanded.some((byte) => byte !== 0)).toBe(true);
    signer.destroy();
    expect(expanded.some((byte) => byte !== 0)).toBe(false);
  });
});

// Stronger than a search, since it also sees limbs, nonces and hash states. How deep the stack
// goes differs between curves, and in wasm the stack is part of this memory.
describe('what is left does not depend on the key at all', () => {
  const onAddon = samplesWith('keygen').filter(([, curve]) => curve.backend.engine === 'native');
  const onWasm = rows.map(({ name }) => [`${name} on wasm`, curveNamed(name).withEngine('wasm')]);

  test.each([...onAddon, ...onWasm])('%s', (_, sample) => {
    const { curve, memory } = openWithMemory(sample);
    const callsByKey = curve.batch.keygen(2).map((pair) => secretCalls(curve, pair.secretKey));
    for (const [index, call] of callsByKey[0].entries()) {
      const [first, second] = callsByKey.map((calls) => {
        calls[index]();
        return Buffer.from(memory);
      });
      expect(first.equals(second), `${call}`).toBe(true);
    }
  });
});
