// Binary fields and curves in plain BigInt, straight from the definitions.
import { concat, toBigEndian } from '../support/bytes.js';

const degreeOf = (polynomial) => BigInt(polynomial.toString(2).length - 1);

export function referenceField(exponents) {
  const m = BigInt(exponents[0]);
  const size = 1n << m;
  const modulus = exponents.reduce((total, exponent) => total | (1n << BigInt(exponent)), 0n);

  function reduce(polynomial) {
    let rest = polynomial;
    while (rest >= size) {
      const quotient = rest >> m;
      rest = exponents.reduce((total, exponent) => total ^ (quotient << BigInt(exponent)), rest);
    }
    return rest;
  }

  function mul(a, b) {
    let product = 0n;
    for (const bit of b.toString(2)) {
      product = bit === '1' ? (product << 1n) ^ a : product << 1n;
    }
    return reduce(product);
  }

  const square = (a) => reduce(BigInt(`0b${[...a.toString(2)].join('0')}`));

  /** a, a^2, a^4, ..., a^(2^(m - 1)) */
  function conjugates(a) {
    const powers = [a];
    while (powers.length < m) {
      powers.push(square(powers.at(-1)));
    }
    return powers;
  }

  /** Euclid's algorithm, for a other than 0. */
  function invert(a) {
    let [u, v, g, h] = [a, modulus, 1n, 0n];
    while (u !== 1n) {
      if (u < v) {
        [u, v, g, h] = [v, u, h, g];
      }
      const shift = degreeOf(u) - degreeOf(v);
      u ^= v << shift;
      g ^= h << shift;
    }
    return reduce(g);
  }

  const sum = (terms) => terms.reduce((total, term) => total ^ term, 0n);
  return {
    size,
    bytes: Math.ceil(exponents[0] / 8),
    mul,
    square,
    invert,
    divide: (a, b) => mul(a, invert(b)),
    sqrt: (a) => conjugates(a).at(-1),
    trace: (a) => sum(conjugates(a)),
    halfTrace: (a) => sum(conjugates(a).filter((_, index) => index % 2 === 0)),
  };
}

/** y^2 + xy = x^3 + x^2 + b, with `null` as the identity. */
export function referenceCurve(row) {
  const field = referenceField(row.field.exponents);
  const { mul, square, divide } = field;
  const b = BigInt(row.b);

  function add(p, q) {
    if (p === null || q === null) {
      return p ?? q;
    }
    if (p.x === q.x && p.y === (q.x ^ q.y)) {
      return null;
    }
    const slope = p.x === q.x ? p.x ^ divide(p.y, p.x) : divide(p.y ^ q.y, p.x ^ q.x);
    const x = square(slope) ^ slope ^ p.x ^ q.x ^ 1n;
    return { x, y: mul(slope, p.x ^ x) ^ x ^ p.y };
  }

  function multiply(k, p) {
    let result = null;
    for (const bit of k.toString(2)) {
      result = add(add(result, result), bit === '1' ? p : null);
    }
    return result;
  }

  /** A point with this x, which is not 0, or undefined if x belongs to the twist. */
  function lift(x) {
    const constant = x ^ 1n ^ divide(b, square(x));
    return field.trace(constant) === 0n ? { x, y: mul(x, field.halfTrace(constant)) } : undefined;
  }

  const bare = ({ x }) => toBigEndian(x, field.bytes);
  const tagOf = ({ x, y }) => (x === 0n ? 2 : 2 + Number(divide(y, x) & 1n));
  return {
    field,
    order: BigInt(row.order),
    generator: { x: BigInt(row.generator.x), y: BigInt(row.generator.y) },
    pointOfOrderTwo: { x: 0n, y: field.sqrt(b) },
    add,
    multiply,
    lift,
    bare,
    compressed: (p) => concat([tagOf(p)], bare(p)),
    uncompressed: (p) => concat([4], bare(p), toBigEndian(p.y, field.bytes)),
  };
}
