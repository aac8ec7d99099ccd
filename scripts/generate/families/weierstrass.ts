// Short Weierstrass curves of prime order with a = -3.
import { defines, include, integer } from '../emit/c.ts';
import { fieldCode } from '../fields.ts';
import { bitLength } from '../math/integers.ts';
import { check, cubicOf, member, pointOf, type Row } from '../rows.ts';
import { checkField, checkGroup } from '../validate.ts';
import { fieldBytes, type Plan } from './family.ts';
import { jacobianConstants } from './jacobian-law.ts';

export function planWeierstrass(row: Row): Plan {
  const cubic = cubicOf(row);
  const { field } = cubic;
  const generator = pointOf(row, row.generator);
  checkGroup(row, cubic, generator, checkField(row));
  check(row, row.cofactor === 1, 'the order must be prime');
  check(
    row,
    field.equals(cubic.a2, field.zero) && field.equals(cubic.a4, field.of(-3)),
    'the cubic must be x^3 - 3x + b',
  );
  const length = fieldBytes(row);
  const order = BigInt(row.order);
  const padding = 3n * order;
  check(
    row,
    bitLength(padding + order / 2n) === bitLength(padding),
    '3n + k must have a fixed length for k < n / 2',
  );

  return {
    row,
    keyFormat: 'integer',
    signatures: 'ecdsa',
    hash: member(row, 'hash'),
    scalarBits: 0,
    bytes: {
      secret: Math.ceil(bitLength(order) / 8),
      point: 1 + 2 * length,
      shared: length,
    },
    source(kernel) {
      const code = fieldCode(field, kernel);
      return [
        ...code.source,
        ...jacobianConstants(code, field, generator),
        ...defines({
          LADDER_PADDING: integer(padding),
          LADDER_BITS: bitLength(padding),
          WEIERSTRASS_B: code.element(cubic.a6),
        }),
        include('model/weierstrass/minus_three.h'),
        include('model/weierstrass/group.h'),
        include('lab/weierstrass.h'),
      ];
    },
  };
}
