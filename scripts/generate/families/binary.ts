// Curves y^2 + xy = x^3 + x^2 + b over GF(2^m), with cofactor 2.
import { binaryElement, binaryFieldSource, checkedBinaryField } from '../binary-field.ts';
import { braces, defines, include, integer, wordCount } from '../emit/c.ts';
import { BinaryCurve } from '../math/binary.ts';
import { bitLength, powerOfTwo } from '../math/integers.ts';
import { check, member, type Row } from '../rows.ts';
import { checkGroup } from '../validate.ts';
import type { Plan } from './family.ts';

export function planBinary(row: Row): Plan {
  const field = checkedBinaryField(row);
  const size = powerOfTwo(field.degree);
  const order = BigInt(row.order);
  const [b, x, y] = [member(row, 'b'), row.generator.x, row.generator.y].map((text) =>
    BigInt(`${text}`),
  );
  check(
    row,
    [b, x, y].every((value) => value > 0n && value < size),
    'b and the coordinates of the generator must be field elements other than 0',
  );
  // The subgroup check and halving both rest on this.
  check(row, row.cofactor === 2, 'the cofactor must be 2');
  const curve = new BinaryCurve(field, b);
  checkGroup(row, curve, { x, y }, size);
  check(
    row,
    wordCount(size - 1n) === wordCount(order),
    'ECDSA needs x and the order to have the same number of words',
  );
  const length = Math.ceil(field.degree / 8);
  const element = (value: bigint): string => binaryElement(field, value);

  return {
    row,
    keyFormat: 'integer',
    signatures: 'ecdsa',
    hash: member(row, 'hash'),
    scalarBits: 0,
    bytes: { secret: Math.ceil(bitLength(order) / 8), point: 1 + 2 * length, shared: length },
    source: (kernel) => [
      ...binaryFieldSource(field, kernel),
      ...defines({
        BINARY_B: element(b),
        BINARY_FOURTH_ROOT_OF_B: element(field.sqrt(field.sqrt(b))),
        BINARY_GENERATOR: braces([x, curve.lambda({ x, y })].map(element)),
        TWO_TO_THE_ORDER_BITS: integer(powerOfTwo(bitLength(order)) % order),
      }),
      include('model/binary/group.h'),
      include('lab/binary/methods.h'),
    ],
  };
}
