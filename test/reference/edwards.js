import { createHash } from 'node:crypto';
import { Edwards } from '../../scripts/generate/math/curves.ts';
import { bitLength } from '../../scripts/generate/math/integers.ts';
import { fieldOf, pointOf } from '../../scripts/generate/rows.ts';
import { concat, fromLittleEndian, toLittleEndian, utf8 } from '../support/bytes.js';
import { clamp, domainHash, EMPTY } from './common.js';

export function edwardsReference(row) {
  const f = fieldOf(row);
  const curve = new Edwards(f, f.of(row.d));
  const n = BigInt(row.order);
  const length = Math.floor(bitLength(f.p) / 8) + 1;
  const isRfc = row.name === 'ed25519';

  function hash(purpose, context, parts) {
    if (!isRfc) {
      return domainHash(row, purpose, context, parts, 2 * length);
    }
    const prefix =
      context.length > 0
        ? concat(utf8('SigEd25519 no Ed25519 collisions'), [0, context.length], context)
        : EMPTY;
    return [prefix, ...parts]
      .reduce((state, part) => state.update(part), createHash('sha512'))
      .digest();
  }

  function multiplyGenerator(k) {
    const { x, y } = curve.multiply(k % n, pointOf(row, row.generator));
    return toLittleEndian(y[0] | ((x[0] & 1n) << BigInt(8 * length - 1)), length);
  }

  function expand(secretKey) {
    const expanded = hash('key', EMPTY, [secretKey]);
    const k = clamp(row, expanded.subarray(0, length));
    return { k, seed: expanded.subarray(length), key: multiplyGenerator(k) };
  }

  function sign(message, secretKey, { context = EMPTY } = {}) {
    const { k, seed, key } = expand(secretKey);
    const nonce = fromLittleEndian(hash('nonce', context, [seed, isRfc ? EMPTY : key, message]));
    const commitment = multiplyGenerator(nonce);
    const challenge = fromLittleEndian(hash('challenge', context, [commitment, key, message]));
    return concat(commitment, toLittleEndian((nonce + challenge * k) % n, length));
  }

  return { publicKey: (secretKey) => expand(secretKey).key, sign, multiplyGenerator };
}
