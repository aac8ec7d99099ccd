import { createHash, createHmac } from 'node:crypto';
import { bitLength, invert } from '../../scripts/generate/math/integers.ts';
import { cubicOf, pointOf } from '../../scripts/generate/rows.ts';
import { concat, fromBigEndian, toBigEndian, utf8 } from '../support/bytes.js';

export function weierstrassReference(row) {
  const cubic = cubicOf(row);
  const f = cubic.field;
  const n = BigInt(row.order);
  const generator = pointOf(row, row.generator);
  const [length, scalarLength] = [f.p, n].map((value) => Math.ceil(bitLength(value) / 8));

  const leadingBits = (bytes) =>
    fromBigEndian(bytes) >> BigInt(Math.max(0, 8 * bytes.length - bitLength(n)));

  function multiplyGenerator(k) {
    const { x, y } = cubic.multiply(k, generator);
    return concat([2 + Number(y[0] & 1n)], toBigEndian(x[0], length));
  }

  /** The peer is a bare x. */
  function sharedSecret(secretKey, peer) {
    const x = f.of(fromBigEndian(peer));
    const y = f.sqrt(f.add(f.mul(x, x, x), f.mul(cubic.a4, x), cubic.a6));
    return y && toBigEndian(cubic.multiply(fromBigEndian(secretKey), { x, y }).x[0], length);
  }

  /** RFC 6979, section 3.2. */
  function nonceFor(hash, secretKey, digest) {
    const extra = row.name.startsWith('w') ? utf8(`xline/1/${row.name}`) : [];
    const seed = concat(secretKey, toBigEndian(digest % n, scalarLength), extra);
    let value = createHash(hash).digest().fill(1);
    let key = Buffer.alloc(value.length);
    const mac = (...parts) =>
      createHmac(hash, key)
        .update(concat(value, ...parts))
        .digest();
    const reseed = (...parts) => {
      key = mac(...parts);
      value = mac();
    };
    reseed([0], seed);
    reseed([1], seed);
    for (;;) {
      let stream = [];
      while (stream.length < scalarLength) {
        value = mac();
        stream = concat(stream, value);
      }
      const nonce = leadingBits(stream);
      if (nonce > 0n && nonce < n) {
        return nonce;
      }
      reseed([0]);
    }
  }

  function sign(message, secretKey, { hash = row.hash, lowS = true } = {}) {
    const digest = leadingBits(createHash(hash).update(message).digest());
    const nonce = nonceFor(hash, secretKey, digest);
    const r = cubic.multiply(nonce, generator).x[0] % n;
    const s = (invert(nonce, n) * (digest + r * fromBigEndian(secretKey))) % n;
    return concat(
      toBigEndian(r, scalarLength),
      toBigEndian(lowS && 2n * s > n ? n - s : s, scalarLength),
    );
  }

  return {
    publicKey: (secretKey) => multiplyGenerator(fromBigEndian(secretKey)),
    sharedSecret,
    sign,
    multiplyGenerator,
    randomPeer: (random) => toBigEndian(random.below(f.p), length),
  };
}
