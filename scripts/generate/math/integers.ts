export const bitLength = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length);

export const powerOfTwo = (exponent: number): bigint => 1n << BigInt(exponent);

export const abs = (value: bigint): bigint => (value < 0n ? -value : value);

export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);

export const mod = (value: bigint, modulus: bigint): bigint =>
  ((value % modulus) + modulus) % modulus;

export const sum = (values: bigint[]): bigint => values.reduce((total, value) => total + value, 0n);

export const range = (count: number): number[] =>
  Array.from({ length: count }, (_, index) => index);

export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    result = (result * result * (bit === '1' ? base : 1n)) % modulus;
  }
  return mod(result, modulus);
}

export function invert(value: bigint, modulus: bigint): bigint {
  let [r, nextR, t, nextT] = [modulus, mod(value, modulus), 0n, 1n];
  while (nextR !== 0n) {
    const quotient = r / nextR;
    [r, nextR, t, nextT] = [nextR, r - quotient * nextR, nextT, t - quotient * nextT];
  }
  return mod(t, modulus);
}

/** The 64-bit words of a number, lowest first. */
export const toWords = (value: bigint, count: number): bigint[] =>
  range(count).map((index) => BigInt.asUintN(64, value >> BigInt(64 * index)));

/** Digits of weight 2^offsets[k], each of least magnitude. The last one takes what is left. */
export function balancedDigits(value: bigint, offsets: number[]): bigint[] {
  const digits: bigint[] = [];
  let rest = value;
  for (let k = 0; k < offsets.length - 2; k++) {
    const width = offsets[k + 1] - offsets[k];
    digits.push(BigInt.asIntN(width, rest));
    rest = (rest - digits[k]) >> BigInt(width);
  }
  return [...digits, rest];
}

/** The representative of least magnitude. */
export const centred = (value: bigint, modulus: bigint): bigint =>
  mod(value + modulus / 2n, modulus) - modulus / 2n;

/** The number whose limb k has weight 2^offsets[k]. */
export const weigh = (limbs: bigint[], offsets: number[]): bigint =>
  sum(limbs.map((limb, k) => limb << BigInt(offsets[k])));

/** Also true for zero. */
export const isPowerOfTwo = (value: bigint): boolean => (value & (value - 1n)) === 0n;
