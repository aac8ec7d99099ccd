// Montgomery curves and Kummer lines.
import { braces, defines, include } from '../emit/c.ts';
import { type FieldCode, fieldCode } from '../fields.ts';
import { CONTRACT } from '../layout/shape.ts';
import type { Element } from '../math/field.ts';
import { abs, bitLength, centred, powerOfTwo } from '../math/integers.ts';
import { check, cubicOf, fieldOf, isRfcCurve, member, pointOf, type Row } from '../rows.ts';
import { checkField, checkGroup, checkPrime } from '../validate.ts';
import { edwardsLawConstants } from './edwards-law.ts';
import { edwardsModel } from './edwards-model.ts';
import { fieldBytes, laneKernels, type Plan } from './family.ts';

function checkLine(row: Row): void {
  const cubic = cubicOf(row);
  const { field: f } = cubic;
  const size = checkField(row);
  checkGroup(row, cubic, pointOf(row, row.generator), size);
  check(row, f.equals(cubic.a6, f.zero), 'the cubic must pass through (0, 0)');

  const twistOrder = BigInt(member(row, 'twistOrder'));
  checkPrime(row, twistOrder, "the twist's order");
  const points =
    BigInt(row.order) * BigInt(row.cofactor) + twistOrder * BigInt(member(row, 'twistCofactor'));
  check(row, points === 2n * size + 2n, 'the curve and its twist must have 2q + 2 points together');

  const { z, torsion } = member(row, 'elligator');
  check(row, f.sqrt(f.of(z)) === undefined, "Elligator's z must not be a square");
  check(
    row,
    torsion[0] === null &&
      new Set(torsion.map((point) => JSON.stringify(point))).size === row.cofactor,
    'the torsion list must hold the identity first, and every point once',
  );
  for (const point of torsion
    .filter((entry) => entry !== null)
    .map((entry) => pointOf(row, entry))) {
    check(
      row,
      cubic.contains(point) && cubic.multiply(BigInt(member(row, 'clear')), point) === null,
      '"clear" must kill every torsion point',
    );
  }
}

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

/** The generator's wire coordinate. */
function generatorOnLine(row: Row): Element {
  const f = fieldOf(row);
  const x = f.of(row.generator.x);
  return row.kummer
    ? f.div(f.mul(f.of(row.kummer.a2), f.sub(x, f.one)), f.mul(f.of(row.kummer.b2), x))
    : x;
}

export function planLine(row: Row): Plan {
  checkLine(row);
  const cubic = cubicOf(row);
  const { field } = cubic;
  const model = edwardsModel(cubic, pointOf(row, row.generator), BigInt(row.order));
  check(
    row,
    model?.curve.contains(model.generator) === true,
    'no Edwards curve with a = -1 is within one 2-isogeny',
  );
  const clear = member(row, 'clear');
  const scalarBits = member(row, 'scalarBits');
  const orders = [row.order, member(row, 'twistOrder')].map(BigInt);
  check(
    row,
    orders.every((order) => powerOfTwo(scalarBits) <= order),
    'a clamped scalar could be a multiple of the order',
  );
  const elligator = member(row, 'elligator');
  const length = fieldBytes(row);

  return {
    row,
    kernels: laneKernels(row),
    keyFormat: 'clamped',
    signatures: isRfcCurve(row) ? undefined : 'qdsa',
    hash: 'shake256',
    scalarBits,
    bytes: { secret: length, point: length, shared: length },
    source(kernel) {
      const code = fieldCode(field, kernel);
      const torsion = elligator.torsion.map((entry) => {
        const { x, y } = pointOf(row, entry ?? { x: '0', y: '0' });
        return braces([x, y].map(code.element));
      });
      return [
        ...code.source,
        ...(row.family === 'kummer' ? kummerConstants(row, code) : montgomeryConstants(row)),
        ...edwardsLawConstants(code, model.curve, model.generator),
        ...defines({
          CLEAR: clear,
          LINE_GENERATOR: code.element(generatorOnLine(row)),
          LADDER_BITS: bitLength(BigInt(clear) * (powerOfTwo(scalarBits) - 1n)),
          CUBIC_A2_ELEMENT: code.element(cubic.a2),
          CUBIC_A4_ELEMENT: code.element(cubic.a4),
          MAP_ELEMENTS: braces(model.constants.map(code.element)),
          ELLIGATOR_Z: code.element(field.of(elligator.z)),
          ELLIGATOR_TORSION: braces(torsion),
        }),
        include(`model/line/${row.family}.h`),
        include(`model/line/${model.kind}.h`),
        include('model/line/group.h'),
        include(`lab/${row.family}.h`),
      ];
    },
  };
}
