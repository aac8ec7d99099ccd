// The EdDSA curves.
import { defines, include } from '../emit/c.ts';
import { fieldCode } from '../fields.ts';
import { Edwards } from '../math/curves.ts';
import { bitLength } from '../math/integers.ts';
import { check, fieldOf, isRfcCurve, member, pointOf, type Row } from '../rows.ts';
import { checkField, checkGroup } from '../validate.ts';
import { edwardsLawConstants } from './edwards-law.ts';
import type { Plan } from './family.ts';

/** RFC 8032 sets bit 254 of a multiple of 8. */
const ED25519_SCALAR_BITS = 252;

export function planEdwards(row: Row): Plan {
  const field = fieldOf(row);
  const curve = new Edwards(field, field.of(member(row, 'd')));
  const generator = pointOf(row, row.generator);
  checkGroup(row, curve, generator, checkField(row));
  const doublings = Math.log2(row.cofactor);
  check(
    row,
    Number.isInteger(doublings) && row.clear === row.cofactor,
    '"clear" must be the cofactor, a power of two',
  );
  const length = Math.floor(bitLength(field.p) / 8) + 1;

  return {
    row,
    keyFormat: 'hashed',
    signatures: 'eddsa',
    hash: isRfcCurve(row) ? 'sha512' : 'shake256',
    scalarBits: isRfcCurve(row) ? ED25519_SCALAR_BITS : member(row, 'scalarBits'),
    bytes: { secret: length, point: length, shared: 0 },
    source(kernel) {
      const code = fieldCode(field, kernel);
      return [
        ...code.source,
        ...edwardsLawConstants(code, curve, generator),
        ...defines({ EDWARDS_D: code.element(curve.d), COFACTOR_DOUBLINGS: doublings }),
        include('model/edwards/group.h'),
        include('lab/edwards.h'),
      ];
    },
  };
}
