// The lattice of multiscalars that stand for zero: the vectors v with sum v[i] lambda[i] = 0 mod n.
import { abs, bitLength, max, mod, range, sum } from './integers.ts';

export type Vector = bigint[];

export const dot = (a: Vector, b: Vector): bigint => sum(a.map((value, i) => value * b[i]));

/** The nearest integer to a / b, for b > 0. */
const nearest = (a: bigint, b: bigint): bigint => (2n * a + b - mod(2n * a + b, 2n * b)) / (2n * b);

/**
 * Gram-Schmidt without fractions. volumes[i] is the squared volume of the first i vectors, and
 * scaled[i] is that times the part of vector i that is orthogonal to them.
 */
function orthogonalise(basis: Vector[]): { scaled: Vector[]; volumes: bigint[] } {
  const scaled: Vector[] = [];
  const volumes = [1n];
  for (const vector of basis) {
    let rest = vector;
    for (const [j, earlier] of scaled.entries()) {
      const overlap = dot(vector, earlier);
      rest = rest.map((value, i) => (volumes[j + 1] * value - overlap * earlier[i]) / volumes[j]);
    }
    scaled.push(rest);
    volumes.push(dot(vector, rest));
  }
  return { scaled, volumes };
}

/** A short basis, by Lenstra, Lenstra and Lovász's algorithm. The first eigenvalue is 1. */
export function reducedBasis(eigenvalues: bigint[], order: bigint): Vector[] {
  const basis = eigenvalues.map((lambda, j) =>
    eigenvalues.map((_, i) => (i > 0 ? BigInt(i === j) : j > 0 ? -lambda : order)),
  );
  for (let k = 1; k < basis.length;) {
    const { scaled, volumes } = orthogonalise(basis.slice(0, k + 1));
    for (const j of range(k).reverse()) {
      const multiple = nearest(dot(basis[k], scaled[j]), volumes[j + 1]);
      basis[k] = basis[k].map((value, i) => value - multiple * basis[j][i]);
    }
    const ifSwapped = volumes[k + 1] * volumes[k - 1] + dot(basis[k], scaled[k - 1]) ** 2n;
    if (100n * ifSwapped < 99n * volumes[k] ** 2n) {
      [basis[k - 1], basis[k]] = [basis[k], basis[k - 1]];
      k = Math.max(1, k - 1);
    } else {
      k++;
    }
  }
  return basis;
}

/** The cofactor of each vector's first entry. Over the determinant, they are (1, 0, ...) in the basis. */
export function firstCofactors(basis: Vector[]): bigint[] {
  return basis.map((_, j) => {
    const minor = basis.toSpliced(j, 1).map((vector) => vector.slice(1));
    return (j % 2 === 0 ? 1n : -1n) * determinant(minor);
  });
}

export const determinant = (basis: Vector[]): bigint =>
  basis.length === 0
    ? 1n
    : dot(
        basis.map(([first]) => first),
        firstCofactors(basis),
      );

/** A bound on each part that rounding leaves, if each coordinate is off by less than 1/2 + 2^-60. */
export function roundingBounds(basis: Vector[]): bigint[] {
  return basis.map((_, i) => {
    const total = sum(basis.map((vector) => abs(vector[i])));
    return total / 2n + (total >> 60n) + 2n;
  });
}

/** The length of parts that have been moved from around zero to around their top bit. */
export const centredBits = (basis: Vector[]): number =>
  bitLength(roundingBounds(basis).reduce(max)) + 1;

/** No nonzero vector of the lattice is shorter than 2 to this power. */
export function shortestBits(basis: Vector[]): number {
  const { volumes } = orthogonalise(basis);
  return Math.min(...basis.map((_, i) => (bitLength(volumes[i + 1] / volumes[i]) - 1) >> 1));
}
