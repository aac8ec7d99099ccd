// GF(2^m) and its curves. Bit i of a number is the coefficient of z^i.
import { Group } from './curves.ts';
import { powerOfTwo, range, sum } from './integers.ts';

export class BinaryField {
  readonly degree: number;
  /** The exponents below the degree, highest first. */
  readonly tail: number[];
  readonly modulus: bigint;

  constructor(exponents: number[]) {
    [this.degree, ...this.tail] = exponents;
    this.modulus = sum(exponents.map(powerOfTwo));
  }

  reduce(value: bigint): bigint {
    const high = value >> BigInt(this.degree);
    if (high === 0n) {
      return value;
    }
    const low = BigInt.asUintN(this.degree, value);
    return this.reduce(this.tail.reduce((total, e) => total ^ (high << BigInt(e)), low));
  }

  mul(a: bigint, b: bigint): bigint {
    let product = 0n;
    for (const bit of b.toString(2)) {
      product = bit === '1' ? (product << 1n) ^ a : product << 1n;
    }
    return this.reduce(product);
  }

  /** A square has the same bits, with zeros between them. */
  square(a: bigint): bigint {
    return this.reduce(BigInt(`0b${[...a.toString(2)].join('0')}`));
  }

  sqrt(a: bigint): bigint {
    return range(this.degree - 1).reduce((power) => this.square(power), a);
  }

  /** The binary Euclidean algorithm. The modulus must be irreducible, and b not zero. */
  div(a: bigint, b: bigint): bigint {
    let [u, v, g, h] = [b, this.modulus, a, 0n];
    while (u !== 1n) {
      if ((u & 1n) === 0n) {
        u >>= 1n;
        g = (g & 1n ? g ^ this.modulus : g) >> 1n;
      } else if (u < v) {
        [u, v, g, h] = [u ^ v, u, g ^ h, g];
      } else {
        [u, g] = [u ^ v, g ^ h];
      }
    }
    return g;
  }

  /** Bit i is Tr(z^i), for i < count. These are the power sums of the roots: Newton's identities. */
  traceBits(count: number): bigint {
    const traces = [this.degree % 2];
    for (let i = 1; i < count; i++) {
      const terms = this.tail
        .map((exponent) => this.degree - exponent)
        .filter((gap) => gap <= i)
        .map((gap) => (gap === i ? i % 2 : traces[i - gap]));
      traces.push(terms.reduce((total, term) => total ^ term, 0));
    }
    return BigInt(`0b${traces.reverse().join('')}`);
  }
}

export interface BinaryAffine {
  x: bigint;
  y: bigint;
}

/** y^2 + xy = x^3 + x^2 + b. `null` is the identity. */
export class BinaryCurve extends Group<BinaryAffine | null> {
  readonly identity = null;
  readonly field: BinaryField;
  readonly b: bigint;

  constructor(field: BinaryField, b: bigint) {
    super();
    this.field = field;
    this.b = b;
  }

  contains({ x, y }: BinaryAffine): boolean {
    const f = this.field;
    return f.mul(y, x ^ y) === (f.mul(f.square(x), x ^ 1n) ^ this.b);
  }

  /** The slope of the tangent. */
  lambda({ x, y }: BinaryAffine): bigint {
    return x ^ this.field.div(y, x);
  }

  add(p: BinaryAffine | null, q: BinaryAffine | null): BinaryAffine | null {
    const f = this.field;
    if (p === null || q === null) {
      return p ?? q;
    }
    if (p.x === q.x && p.y === (q.x ^ q.y)) {
      return null;
    }
    const slope = p.x === q.x ? this.lambda(p) : f.div(p.y ^ q.y, p.x ^ q.x);
    const x = f.square(slope) ^ slope ^ p.x ^ q.x ^ 1n;
    return { x, y: f.mul(slope, p.x ^ x) ^ x ^ p.y };
  }
}
