import { invert, mod, power } from './integers.ts';

/** A real and an imaginary part. In a prime field the second is 0. */
export type Element = readonly [bigint, bigint];

/** GF(p), or GF(p)[i] with i^2 = -1. */
export class Field {
  readonly zero: Element = [0n, 0n];
  readonly one: Element = [1n, 0n];
  readonly p: bigint;
  readonly degree: 1 | 2;

  constructor(p: bigint, degree: 1 | 2) {
    this.p = p;
    this.degree = degree;
  }

  /** Reads a number, or a constant as curves.json writes it. */
  of(value: bigint | number | string | string[]): Element {
    const [real, imaginary = 0] = Array.isArray(value) ? value : [value];
    return [mod(BigInt(real), this.p), mod(BigInt(imaginary), this.p)];
  }

  equals(a: Element, b: Element): boolean {
    return a[0] === b[0] && a[1] === b[1];
  }

  add(...terms: Element[]): Element {
    return terms.reduce((a, b) => [(a[0] + b[0]) % this.p, (a[1] + b[1]) % this.p]);
  }

  negate(a: Element): Element {
    return [mod(-a[0], this.p), mod(-a[1], this.p)];
  }

  sub(a: Element, ...others: Element[]): Element {
    return this.add(a, this.negate(this.add(...others)));
  }

  mul(...factors: Element[]): Element {
    return factors.reduce((a, b) => [
      mod(a[0] * b[0] - a[1] * b[1], this.p),
      (a[0] * b[1] + a[1] * b[0]) % this.p,
    ]);
  }

  div(a: Element, b: Element): Element {
    const scale = invert(b[1] === 0n ? b[0] : this.norm(b), this.p);
    const conjugate: Element = b[1] === 0n ? this.one : [b[0], this.p - b[1]];
    return this.mul(a, conjugate, [scale, 0n]);
  }

  sqrt(a: Element): Element | undefined {
    const candidates = this.degree === 1 ? this.realRoots(a[0]) : this.complexRoots(a);
    return candidates.find((root) => this.equals(this.mul(root, root), a));
  }

  private norm(a: Element): bigint {
    return (a[0] * a[0] + a[1] * a[1]) % this.p;
  }

  /** Candidates, for p = 3 (mod 4) or p = 5 (mod 8). */
  private realRoots(a: bigint): Element[] {
    const { p } = this;
    if (p % 4n === 3n) {
      return [[power(a, (p + 1n) / 4n, p), 0n]];
    }
    const root = power(a, (p + 3n) / 8n, p);
    return [this.of(root), this.of(root * power(2n, (p - 1n) / 4n, p))];
  }

  /** The real part x of a root has x^2 = (re +- |a|) / 2. */
  private complexRoots(a: Element): Element[] {
    const root = (value: bigint): bigint => this.realRoots(mod(value, this.p))[0][0];
    const modulus = root(this.norm(a));
    const candidates = [modulus, -modulus].map((signed): Element => {
      const x = root((a[0] + signed) * invert(2n, this.p));
      return [x, (a[1] * invert(2n * x, this.p)) % this.p];
    });
    return [...candidates, [0n, root(-a[0])]];
  }
}
