import { Cubic } from '../../scripts/generate/math/curves.ts';
import { bitLength, mod } from '../../scripts/generate/math/integers.ts';
import { cubicOf, pointOf } from '../../scripts/generate/rows.ts';
import { concat, fromLittleEndian, toLittleEndian } from '../support/bytes.js';
import { clamp, domainHash, EMPTY } from './common.js';

/** A Montgomery curve, Kummer line or GLV curve. */
export function lineReference(row) {
  const cubic = cubicOf(row);
  const { field: f, a2, a4, a6 } = cubic;
  const n = BigInt(row.order);
  const generator = pointOf(row, row.generator);
  const bits = bitLength(f.p);
  const partBytes = Math.ceil(bits / 8);
  const length = f.degree * partBytes;
  const [A, B] = [row.kummer?.a2 ?? 0, row.kummer?.b2 ?? 0].map((value) => f.of(value));

  const valueAt = (x) => f.add(f.mul(x, x, f.add(x, a2)), f.mul(a4, x), a6);
  const elementBytes = (element) =>
    concat(...element.slice(0, f.degree).map((part) => toLittleEndian(part, partBytes)));
  const partsOf = (bytes) =>
    [bytes.subarray(0, partBytes), bytes.subarray(partBytes)].map(fromLittleEndian);
  const toWire = (x) =>
    elementBytes(row.kummer ? f.div(f.mul(A, f.sub(x, f.one)), f.mul(B, x)) : x);

  function fromWire(bytes) {
    const parts =
      row.name === 'x25519' ? [(fromLittleEndian(bytes) % 2n ** 255n) % f.p, 0n] : partsOf(bytes);
    if (parts.some((part) => part >= f.p)) {
      return undefined;
    }
    return row.kummer ? f.div(A, f.sub(A, f.mul(B, parts))) : parts;
  }

  function scalarOf(secretKey, isOnTwist = false) {
    if (row.name !== 'chs127') {
      return clamp(row, secretKey);
    }
    const [k1, k2] = partsOf(secretKey).map((half) => half | (2n ** 127n));
    return 4n * (k1 + k2 * BigInt(row.endomorphism[isOnTwist ? 'twistLambda' : 'lambda']));
  }

  /** With c = f(x), the point (cx, c^2) lies on the cubic scaled by c, which is the curve or its twist. */
  function multiplyX(k, x) {
    const c = valueAt(x);
    const scaled = new Cubic(f, f.mul(a2, c), f.mul(a4, c, c), f.mul(a6, c, c, c));
    const result = f.equals(c, f.zero)
      ? null
      : scaled.multiply(k, { x: f.mul(c, x), y: f.mul(c, c) });
    return result && f.div(result.x, c);
  }

  const publicKey = (secretKey) => toWire(cubic.multiply(scalarOf(secretKey) % n, generator).x);

  function sharedSecret(secretKey, peer) {
    const x = fromWire(peer);
    const isOnTwist = x !== undefined && f.sqrt(valueAt(x)) === undefined;
    if (x === undefined || (isOnTwist && !row.twistOrder)) {
      return undefined;
    }
    const result = multiplyX(scalarOf(secretKey, isOnTwist), x);
    return result ? toWire(result) : undefined;
  }

  function sign(message, secretKey, { context = EMPTY } = {}) {
    const key = publicKey(secretKey);
    const hashed = (purpose, first) =>
      fromLittleEndian(domainHash(row, purpose, context, [first, key, message], length + 16)) % n;
    const nonce = hashed('nonce', secretKey);
    const commitment = toWire(cubic.multiply(nonce, generator).x);
    const s = mod(nonce - hashed('challenge', commitment) * scalarOf(secretKey), n);
    return concat(commitment, toLittleEndian(s < n - s ? s : n - s, length));
  }

  const z = row.elligator && f.of(row.elligator.z);
  const isWide = row.elligator?.format === 'wide';
  const rootMask =
    f.degree === 1 ? 2n ** BigInt(bits - 1) - 1n : (2n ** 126n - 1n) * 2n ** 128n + 2n ** 127n - 1n;

  /** The decoded x on the cubic, and the branch that gave it. */
  function decodeToCubic(representative) {
    const value = fromLittleEndian(representative);
    const r = isWide ? f.of(value) : f.of(partsOf(toLittleEndian(value & rootMask, length)));
    const e = f.add(f.one, f.mul(z, r, r));
    const v = f.negate(f.div(a2, f.equals(e, f.zero) ? f.one : e));
    const branch = f.sqrt(valueAt(v)) !== undefined;
    return { x: branch ? v : f.sub(f.negate(v), a2), branch };
  }

  function representative(secretKey) {
    const tape = domainHash(row, 'elligator', EMPTY, [secretKey], 17 + row.elligator.length);
    const torsion =
      row.elligator.torsion[Number(fromLittleEndian(tape.subarray(0, 16)) % BigInt(row.cofactor))];
    const { x } = cubic.add(
      cubic.multiply(scalarOf(secretKey) % n, generator),
      torsion && pointOf(row, torsion),
    );
    const [above, below] = tape[16] & 1 ? [f.add(x, a2), x] : [x, f.add(x, a2)];
    const root = f.sqrt(f.negate(f.div(above, f.mul(z, below))));
    if (root === undefined) {
      return undefined;
    }
    const low = 2n * (root[1] || root[0]) < f.p ? root : f.negate(root);
    const filler = fromLittleEndian(tape.subarray(17));
    const value = isWide
      ? filler - (filler % f.p) + (tape[16] & 2 ? f.negate(low) : low)[0]
      : (filler & ~rootMask) | fromLittleEndian(elementBytes(low));
    return toLittleEndian(BigInt.asUintN(8 * row.elligator.length, value), row.elligator.length);
  }

  return {
    publicKey,
    sharedSecret,
    sign,
    representative,
    decode: (bytes) => toWire(decodeToCubic(bytes).x),
    decodeToCubic,
    lift: (bytes) => ({ x: fromWire(bytes), y: f.sqrt(valueAt(fromWire(bytes))) }),
    multiplyGenerator: (k) => toWire(cubic.multiply(k, generator).x),
    randomPeer: (random) => elementBytes([random.below(f.p), random.below(f.p)]),
  };
}
