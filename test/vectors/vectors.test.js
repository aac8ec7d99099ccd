// The project's known answers. This file also runs in browsers.
import { describe, expect, test } from 'vitest';
import { toHex } from '../support/bytes.js';
import { curveNamed, errorWithCode, rows, thrownBy } from '../support/curves.js';

const files = import.meta.glob('./*.json', { import: 'default', query: '?raw' });

const hexOrNull = (bytes) => (bytes === undefined ? null : toHex(bytes));

const itemOf = ({ signature, message, publicKey }) => ({
  signature: Uint8Array.fromHex(signature),
  message: Uint8Array.fromHex(message),
  publicKey: Uint8Array.fromHex(publicKey),
});

function expectAnswer(call, answer, refusal, note) {
  if (answer === null) {
    expect(thrownBy(call), note).toMatchObject(errorWithCode(refusal));
  } else {
    expect(toHex(call()), note).toBe(answer);
  }
}

test.runIf(typeof window !== 'undefined')('a page runs on SIMD128', () => {
  expect(curveNamed(rows[0].name).backend).toEqual({ engine: 'wasm', kernel: 'simd128' });
});

describe.each(rows.map((row) => row.name))('%s', async (name) => {
  const vectors = JSON.parse(await files[`./${name}.json`]());
  const curve = curveNamed(name);

  test('public keys', () => {
    for (const { secretKey, publicKey } of vectors.keys) {
      expectAnswer(
        () => curve.getPublicKey(Uint8Array.fromHex(secretKey)),
        publicKey,
        'INVALID_SECRET_KEY',
      );
    }
  });

  if (vectors.ecdh) {
    test('key exchange, singly and in a batch', () => {
      const secretKeys = vectors.ecdh.map((entry) => Uint8Array.fromHex(entry.secretKey));
      const publicKeys = vectors.ecdh.map((entry) => Uint8Array.fromHex(entry.publicKey));
      for (const [i, { shared, note }] of vectors.ecdh.entries()) {
        expectAnswer(
          () => curve.getSharedSecret(secretKeys[i], publicKeys[i]),
          shared,
          'INVALID_PUBLIC_KEY',
          note,
        );
        const isBareX = publicKeys[i].length === curve.lengths.publicKey - 1;
        expect(curve.isValidPublicKey(publicKeys[i]), note).toBe(shared !== null && !isBareX);
      }
      expect(curve.batch.getSharedSecret(secretKeys, publicKeys).map(hexOrNull)).toEqual(
        vectors.ecdh.map((entry) => entry.shared),
      );
    });
  }

  if (vectors.sign) {
    test('signing', () => {
      for (const entry of vectors.sign) {
        const { signature, message, publicKey } = itemOf(entry);
        const options = entry.context && { context: Uint8Array.fromHex(entry.context) };
        const signer = curve.createSigner(Uint8Array.fromHex(entry.secretKey));
        expect(toHex(curve.sign(message, Uint8Array.fromHex(entry.secretKey), options))).toBe(
          entry.signature,
        );
        expect(toHex(signer.sign(message, options))).toBe(entry.signature);
        expect(toHex(signer.publicKey)).toBe(entry.publicKey);
        expect(curve.verify(signature, message, publicKey, options)).toBe(true);
        expect(curve.createVerifier(publicKey).verify(signature, message, options)).toBe(true);
      }
    });

    test('verification: single, prepared and in a batch', () => {
      for (const entry of vectors.verify) {
        const { signature, message, publicKey } = itemOf(entry);
        expect(curve.verify(signature, message, publicKey), entry.note).toBe(entry.valid);
        const refusal = thrownBy(() => curve.createVerifier(publicKey));
        expect(refusal?.code ?? 'INVALID_PUBLIC_KEY').toBe('INVALID_PUBLIC_KEY');
        expect(
          !refusal && curve.createVerifier(publicKey).verify(signature, message),
          entry.note,
        ).toBe(entry.valid);
      }
      for (const entries of [vectors.verify, vectors.verify.filter((entry) => entry.valid)]) {
        expect(curve.batch.verifyEach(entries.map(itemOf))).toEqual(
          entries.map((entry) => entry.valid),
        );
      }
    });
  }

  if (vectors.elligatorDecode) {
    test('Elligator', () => {
      for (const { representative, publicKey } of vectors.elligatorDecode) {
        expect(toHex(curve.elligator.decode(Uint8Array.fromHex(representative)))).toBe(publicKey);
      }
      for (const { secretKey, representative } of vectors.elligatorEncode) {
        expect(hexOrNull(curve.elligator.getRepresentative(Uint8Array.fromHex(secretKey)))).toBe(
          representative,
        );
      }
    });
  }
});
