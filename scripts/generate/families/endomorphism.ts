// What the curves with endomorphisms share: their constants, and the decomposition of a scalar.
import { braces, designated, integer, word } from '../emit/c.ts';
import type { Element } from '../math/field.ts';
import { abs, bitLength, mod, powerOfTwo, toWords } from '../math/integers.ts';
import { determinant, dot, firstCofactors, roundingBounds, type Vector } from '../math/lattice.ts';
import { type Constant, check, fieldOf, member, type Row } from '../rows.ts';

/** The sizes in native/model/endomorphism/decompose.h. */
const SCALAR_WORDS = 4;
const FRACTION_WORDS = 5;
const PART_WORDS = 2;

function constantOf(row: Row, name: string): Constant {
  const value = member(row, 'endomorphism')[name];
  check(row, value !== undefined, `its endomorphism needs "${name}"`);
  return value;
}

export const endomorphismInteger = (row: Row, name: string): bigint =>
  BigInt(`${constantOf(row, name)}`);

export const endomorphismElement = (row: Row, name: string): Element =>
  fieldOf(row).of(constantOf(row, name));

export interface Decomposition {
  /** What each part multiplies by. */
  eigenvalues: bigint[];
  basis: Vector[];
  /** The parts lie around this vector, and in [lowest, 2^bits). */
  offset: Vector;
  lowest: bigint;
  bits: number;
  /** The parts stand for the scalar plus this. */
  excess: bigint;
}

/** Proves the range of the parts, and returns the initialiser of a `decomposition`. */
export function decompositionSource(
  row: Row,
  { eigenvalues, basis, offset, lowest, bits, excess }: Decomposition,
): string {
  const order = BigInt(row.order);
  const volume = determinant(basis);
  check(
    row,
    abs(volume) === order && basis.every((vector) => dot(vector, eigenvalues) % order === 0n),
    'the basis does not span the lattice of its endomorphisms',
  );
  const coordinates = firstCofactors(basis).map((cofactor) => (cofactor * order) / volume);
  const fractions = coordinates.map((value) => (abs(value) << BigInt(64 * FRACTION_WORDS)) / order);
  check(
    row,
    bitLength(order) <= 64 * SCALAR_WORDS &&
      bits <= 64 * PART_WORDS &&
      fractions.every((fraction) => bitLength(fraction) <= 64 * FRACTION_WORDS) &&
      roundingBounds(basis).every(
        (bound, i) => offset[i] - bound >= lowest && offset[i] + bound < powerOfTwo(bits),
      ),
    'a part of a scalar could leave its range',
  );
  const words = (values: bigint[], count: number): string =>
    braces(values.map((value) => braces(toWords(value, count).map(word))));
  const negated = basis.map((vector, j) =>
    vector.map((value) => (coordinates[j] < 0n ? value : -value)),
  );
  return designated({
    dimension: basis.length,
    bits,
    shift: integer(mod(excess - dot(offset, eigenvalues), order)),
    fractions: words(fractions, FRACTION_WORDS),
    negated_basis: braces(negated.map((vector) => words(vector, PART_WORDS))),
    offset: words(offset, PART_WORDS),
  });
}

export const conjugate = ([re, im]: Element, p: bigint): Element => [re, mod(-im, p)];
