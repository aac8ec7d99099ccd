// A binary field: its checks, and its constants for native/field/binary.
import { braces, defines, include, word } from './emit/c.ts';
import type { KernelName } from './kernels.ts';
import { BinaryField } from './math/binary.ts';
import { bitLength, powerOfTwo, range, toWords } from './math/integers.ts';
import { check, type Row } from './rows.ts';
import { checkPrime } from './validate.ts';

const Z = 2n;
/** XL_MAX_FIELD_BYTES, in bits. */
const MAX_DEGREE = 576;
/** Up to this many terms, shifts multiply by sqrt(z) faster than a product does. */
const SPARSE_TERMS = 8;

const wordsOf = (field: BinaryField): number => Math.ceil(field.degree / 64);

/** What the first power of z beyond an element's words reduces to. */
const foldOf = (field: BinaryField): bigint =>
  (field.modulus ^ powerOfTwo(field.degree)) << BigInt(64 * wordsOf(field) - field.degree);

export function checkedBinaryField(row: Row): BinaryField {
  const exponents = row.field.exponents ?? [];
  check(
    row,
    [3, 5].includes(exponents.length) &&
      exponents.at(-1) === 0 &&
      exponents.every((e, i) => Number.isInteger(e) && (i === 0 || e < exponents[i - 1])),
    'the field needs 3 or 5 "exponents" that descend to 0',
  );
  const field = new BinaryField(exponents);
  check(row, field.degree < MAX_DEGREE, `the degree must be below ${MAX_DEGREE}`);
  // A subfield would open the curve to Weil descent.
  checkPrime(row, BigInt(field.degree), 'the degree');
  check(
    row,
    bitLength(foldOf(field)) <= 64 * (wordsOf(field) - 2),
    'the second exponent is too high for a reduction in one pass',
  );
  // Rabin's test for a prime degree. An odd number of terms, one constant, leaves no linear factor.
  check(row, field.square(field.sqrt(Z)) === Z, 'the polynomial is not irreducible');
  return field;
}

/** The initialiser of an `fe`. */
export function binaryElement(field: BinaryField, value: bigint): string {
  const blocks = range(Math.ceil(wordsOf(field) / 2)).map((index) =>
    braces(toWords(value >> BigInt(128 * index), 2).map(word)),
  );
  return `{${braces(blocks)}}`;
}

export function binaryFieldSource(field: BinaryField, kernel: KernelName): string[] {
  const fold = foldOf(field);
  const root = field.sqrt(Z);
  const rootExponents = range(field.degree).filter((i) => (root >> BigInt(i)) & 1n);
  return [
    ...defines({
      FIELD_BITS: field.degree,
      FIELD_TRACE_BITS: binaryElement(field, field.traceBits(64 * wordsOf(field))),
      ...(bitLength(fold) <= 64 && { FOLD_WORD: word(fold) }),
      ...(rootExponents.length <= SPARSE_TERMS
        ? { ROOT_OF_Z_EXPONENTS: braces(rootExponents) }
        : { ROOT_OF_Z: binaryElement(field, root) }),
    }),
    `static const uint16_t TAIL_EXPONENTS[] = ${braces(field.tail)};`,
    include(`kernel/binary/${kernel}.h`),
  ];
}
