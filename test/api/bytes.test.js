// What goes in as bytes, and what comes out.
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { toHex } from '../support/bytes.js';
import { errorWithCode, thrownBy } from '../support/curves.js';
import { isSec1, samplesWith } from '../support/samples.js';

const copyInto = (target, bytes) => {
  Uint8Array.prototype.set.call(target, bytes);
  return target;
};

class Liar extends Uint8Array {
  get length() {
    return 1 << 30;
  }
}

const FORMS = {
  Buffer: (bytes) => Buffer.from(bytes),
  ArrayBuffer: (bytes) => bytes.slice().buffer,
  'a view at an odd offset': (bytes) =>
    copyInto(new Uint8Array(999).fill(7).subarray(3, 3 + bytes.length), bytes),
  'shared memory': (bytes) => copyInto(new Uint8Array(new SharedArrayBuffer(bytes.length)), bytes),
  'a resizable buffer': (bytes) =>
    copyInto(new Uint8Array(new ArrayBuffer(bytes.length, { maxByteLength: 999 })), bytes),
  'a Uint8Array from another realm': (bytes) =>
    copyInto(runInNewContext(`new Uint8Array(${bytes.length})`), bytes),
  'a subclass from another realm': (bytes) =>
    copyInto(runInNewContext(`new (class extends Uint8Array {})(${bytes.length})`), bytes),
  'an ArrayBuffer from another realm': (bytes) =>
    copyInto(runInNewContext(`new Uint8Array(${bytes.length})`), bytes).buffer,
  'a subclass that lies about its length': (bytes) => copyInto(new Liar(bytes.length), bytes),
};

const NOT_BYTES = [
  '00',
  [1, 2],
  new Uint16Array(16),
  new DataView(new ArrayBuffer(32)),
  7,
  null,
  undefined,
  { length: 32, [Symbol.toStringTag]: 'Uint8Array' },
];

/** Each call that takes bytes, as a function and its named arguments. */
function callsOf(curve) {
  const { secretKey, publicKey } = curve.keygen();
  const message = Uint8Array.of(1, 2, 3);
  const signature = curve.sign?.(message, secretKey);
  const hidden = curve.elligator?.keygen();
  return [
    [curve.getPublicKey, { secretKey }],
    [curve.isValidPublicKey, { publicKey }],
    [curve.getSharedSecret, { secretKey, publicKey }],
    [curve.sign, { message, secretKey }],
    [curve.verify, { signature, message, publicKey }],
    [curve.sign && ((key) => curve.createSigner(key).publicKey), { secretKey }],
    [curve.sign && ((key) => curve.createVerifier(key).verify(signature, message)), { publicKey }],
    [curve.elligator?.getRepresentative, { secretKey: hidden?.secretKey }],
    [curve.elligator?.decode, { representative: hidden?.representative }],
  ].filter(([call]) => call);
}

function expectOwnBuffer(bytes) {
  expect(Object.getPrototypeOf(bytes)).toBe(Uint8Array.prototype);
  expect(bytes.buffer.byteLength).toBe(bytes.length);
}

describe.each(samplesWith('keygen'))('%s', (_, curve) => {
  const calls = callsOf(curve);

  test.each(Object.entries(FORMS))('takes %s', (_form, convert) => {
    for (const [call, named] of calls) {
      const values = Object.values(named);
      expect(call(...values.map(convert))).toEqual(call(...values));
    }
  });

  test('refuses anything else with a TypeError that names the argument', () => {
    for (const [call, named] of calls) {
      for (const name of Object.keys(named)) {
        for (const value of NOT_BYTES) {
          const error = thrownBy(() => call(...Object.values({ ...named, [name]: value })));
          expect(error).toBeInstanceOf(TypeError);
          expect(error.message).toMatch(
            new RegExp(`^${name} must be a Uint8Array.*: (use|convert)`),
          );
        }
      }
    }
  });

  test('advises Uint8Array.from only where it keeps the bytes', () => {
    expect(() => curve.getPublicKey([1])).toThrow(/an array: use Uint8Array.from/);
    expect(() => curve.getPublicKey(new Blob([]))).toThrow(/Blob: use await blob.bytes/);
    expect(() => curve.getPublicKey(new SharedArrayBuffer(1))).toThrow(/new Uint8Array\(buffer/);
    expect(() => curve.getPublicKey({ data: [1] })).toThrow(/Object: convert it to bytes first$/);
  });

  test('leaves inputs alone, and gives outputs that own their memory', () => {
    for (const [call, named] of calls) {
      const inputs = Object.values(named).map((bytes) => Buffer.from(bytes));
      const output = call(...inputs);
      expect(inputs.map(toHex)).toEqual(Object.values(named).map(toHex));
      if (output !== true) {
        expectOwnBuffer(output);
      }
    }
    for (const pair of [
      curve.keygen(),
      ...curve.batch.keygen(3),
      curve.elligator?.keygen() ?? {},
    ]) {
      for (const [name, bytes] of Object.entries(pair)) {
        expectOwnBuffer(bytes);
        expect(bytes).toHaveLength(curve.lengths[name]);
      }
    }
  });

  test('a key of the wrong length gets its code, the right length, and none of its bytes', () => {
    const { secretKey } = curve.keygen();
    for (const wrong of [0, 5, 200, 1 << 20].map((length) => new Uint8Array(length).fill(0xab))) {
      const errors = [
        [thrownBy(() => curve.getPublicKey(wrong)), 'INVALID_SECRET_KEY', curve.lengths.secretKey],
      ];
      const usePublic = curve.getSharedSecret
        ? () => curve.getSharedSecret(secretKey, wrong)
        : () => curve.createVerifier(wrong);
      errors.push([thrownBy(usePublic), 'INVALID_PUBLIC_KEY', curve.lengths.publicKey]);
      for (const [error, code, length] of errors) {
        expect(error).toMatchObject(errorWithCode(code));
        expect(error.message).toContain(`has ${length}`);
        expect(error.message).not.toMatch(/abab|171/);
      }
      expect(curve.isValidPublicKey(wrong)).toBe(false);
    }
  });

  test('keygen takes no seed', () => {
    for (const keygen of [curve.keygen, curve.elligator?.keygen].filter(Boolean)) {
      expect(thrownBy(() => keygen(new Uint8Array(32)))).toMatchObject(
        errorWithCode('INVALID_ARGUMENT'),
      );
      expect(keygen().secretKey).not.toEqual(keygen().secretKey);
    }
  });

  test('a detached buffer is an error, not an empty input', () => {
    const { secretKey } = curve.keygen();
    const gone = secretKey.slice();
    structuredClone(gone.buffer, { transfer: [gone.buffer] });
    expect(() => curve.getPublicKey(gone)).toThrow();
    if (curve.sign) {
      expect(() => curve.sign(gone, secretKey)).toThrow(TypeError);
    }
    expect(curve.isValidPublicKey(curve.getPublicKey(secretKey))).toBe(true);
  });

  test('a detached key or signature is malformed, and spoils no other item of a batch', () => {
    const { secretKey, publicKey } = curve.keygen();
    const gone = publicKey.slice();
    gone.buffer.transfer();
    if (curve.getSharedSecret) {
      const expected = [curve.getSharedSecret(secretKey, publicKey), undefined];
      expect(curve.batch.getSharedSecret(secretKey, [publicKey, gone])).toEqual(expected);
    }
    if (curve.sign) {
      const options = isSec1(curve) ? { format: 'der' } : {};
      const message = Uint8Array.of(1);
      const good = { signature: curve.sign(message, secretKey, options), message, publicKey };
      const items = [good, { ...good, signature: gone }, { ...good, publicKey: gone }];
      expect(curve.verify(gone, message, publicKey, options)).toBe(false);
      expect(curve.batch.verifyEach(items, options)).toEqual([true, false, false]);
      expect(() => curve.batch.verifyEach([{ ...good, message: gone }])).toThrow(TypeError);
    }
  });

  test.runIf(isSec1(curve))('a secret key may lack four leading zeros, but not five', () => {
    const secretKey = curve.keygen().secretKey.fill(0, 0, 5);
    expect(curve.getPublicKey(secretKey.subarray(4))).toEqual(curve.getPublicKey(secretKey));
    expect(thrownBy(() => curve.getPublicKey(secretKey.subarray(5)))).toMatchObject(
      errorWithCode('INVALID_SECRET_KEY'),
    );
  });
});
