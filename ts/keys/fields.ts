// The little field arithmetic that points.ts needs, on public values and in variable time.

/** A root of a square modulo p = 3 (mod 4): the power (p + 1)/4. */
export function primeSquareRoot(square: bigint, p: bigint): bigint {
  let root = 1n;
  for (const bit of ((p + 1n) / 4n).toString(2)) {
    root = (root * root * (bit === '1' ? square : 1n)) % p;
  }
  return root;
}

const degreeOf = (polynomial: bigint): number => polynomial.toString(2).length - 1;

/** GF(2^m) for odd m. Bit i of a bigint is the coefficient of z^i. */
export class BinaryField {
  private readonly degree: number;
  /** What z^m reduces to. It is short, so it is quick to multiply by. */
  private readonly tail: bigint;
  private readonly modulus: bigint;

  constructor(modulus: bigint) {
    this.modulus = modulus;
    this.degree = degreeOf(modulus);
    this.tail = BigInt.asUintN(this.degree, modulus);
  }

  multiply(first: bigint, second: bigint): bigint {
    return this.reduce(polynomialProduct(first, second));
  }

  /** Squaring puts a zero between each two bits. */
  square(value: bigint): bigint {
    return this.reduce(BigInt(`0b${[...value.toString(2)].join('0')}`));
  }

  /** Euclid's algorithm, which keeps factor * value = remainder for both pairs. `value` is not 0. */
  invert(value: bigint): bigint {
    let [remainder, factor] = [value, 1n];
    let [otherRemainder, otherFactor] = [this.modulus, 0n];
    while (remainder > 1n) {
      if (remainder < otherRemainder) {
        [remainder, factor, otherRemainder, otherFactor] = [
          otherRemainder,
          otherFactor,
          remainder,
          factor,
        ];
      }
      const shift = BigInt(degreeOf(remainder) - degreeOf(otherRemainder));
      remainder ^= otherRemainder << shift;
      factor ^= otherFactor << shift;
    }
    return this.reduce(factor);
  }

  /** The sum of c^(4^i) for i up to (m - 1)/2, which solves z^2 + z = c if anything does. */
  halfTrace(value: bigint): bigint {
    let sum = value;
    for (let step = 0; step < (this.degree - 1) / 2; step++) {
      sum = this.square(this.square(sum)) ^ value;
    }
    return sum;
  }

  private reduce(polynomial: bigint): bigint {
    const high = polynomial >> BigInt(this.degree);
    const low = BigInt.asUintN(this.degree, polynomial);
    return high === 0n ? low : this.reduce(low ^ polynomialProduct(high, this.tail));
  }
}

function polynomialProduct(first: bigint, second: bigint): bigint {
  let product = 0n;
  for (const bit of second.toString(2)) {
    product = (product << 1n) ^ (bit === '1' ? first : 0n);
  }
  return product;
}
