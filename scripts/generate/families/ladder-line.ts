// Montgomery curves and Kummer lines over GF(p), whose key exchange is the ladder.
import { defines, include } from '../emit/c.ts';
import type { FieldCode } from '../fields.ts';
import { CONTRACT } from '../layout/shape.ts';
import { abs, bitLength, centred, powerOfTwo } from '../math/integers.ts';
import { check, cubicOf, member, type Row } from '../rows.ts';
import type { Plan } from './family.ts';
import { checkedEdwardsModel, checkedScalarBits, lineConstants, linePlan } from './line.ts';

function kummerConstants(row: Row, code: FieldCode): string[] {
  const cubic = cubicOf(row);
  const { field: f } = cubic;
  const { a2, b2 } = member(row, 'kummer');
  const mu = f.div(f.of(a2 * a2), f.of(a2 * a2 - b2 * b2));
  check(
    row,
    f.equals(cubic.a4, mu) && f.equals(cubic.a2, f.negate(f.add(mu, f.one))),
    "the cubic is not this line's Legendre curve",
  );
  check(
    row,
    b2 > 0 && a2 > b2 && a2 + b2 < CONTRACT.smallFactor,
    'the theta constants must be small, with a2 > b2 > 0',
  );
  return defines({
    KUMMER_A2: a2,
    KUMMER_B2: b2,
    KUMMER_A2_ELEMENT: code.element(f.of(a2)),
    KUMMER_B2_ELEMENT: code.element(f.of(b2)),
    KUMMER_RATIO_ELEMENT: code.element(f.div(f.of(a2), f.of(b2))),
  });
}

function montgomeryConstants(row: Row): string[] {
  const { field: f, a2, a4 } = cubicOf(row);
  const a24 = centred(f.div(f.sub(a2, f.of(2)), f.of(4))[0], f.p);
  check(
    row,
    f.equals(a4, f.one) && abs(a24) < CONTRACT.scaleFactor,
    'a Montgomery curve needs a4 = 1 and a small (A - 2) / 4',
  );
  return defines({ MONTGOMERY_A24: a24 });
}

export function planLine(row: Row): Plan {
  const model = checkedEdwardsModel(row);
  const scalarBits = checkedScalarBits(row);
  const largestScalar = BigInt(member(row, 'clear')) * (powerOfTwo(scalarBits) - 1n);
  return linePlan(row, {
    keyFormat: 'clamped',
    scalarBits,
    stackPoints: 44,
    usesChains: false,
    model: (code) => [
      ...(row.family === 'kummer' ? kummerConstants(row, code) : montgomeryConstants(row)),
      ...lineConstants(row, model, code),
      ...defines({ LADDER_BITS: bitLength(largestScalar) }),
      ...[row.family, model.kind, 'ladder', 'exchange'].map((name) =>
        include(`model/line/${name}.h`),
      ),
    ],
    lab: row.family,
  });
}
