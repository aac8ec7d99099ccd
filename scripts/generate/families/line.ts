// What every curve with x-only keys shares: its checks, its constants and its plan.
import { braces, defines, include, integer } from '../emit/c.ts';
import { type FieldCode, fieldCode } from '../fields.ts';
import type { Affine, Cubic } from '../math/curves.ts';
import type { Element } from '../math/field.ts';
import { bitLength, powerOfTwo } from '../math/integers.ts';
import { check, cubicOf, fieldOf, isRfcCurve, member, pointOf, type Row } from '../rows.ts';
import { checkField, checkGroup, checkPrime } from '../validate.ts';
import { edwardsLawConstants } from './edwards-law.ts';
import { type EdwardsModel, edwardsModel } from './edwards-model.ts';
import { fieldBytes, type Plan } from './family.ts';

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
  // With three points of order 2, the twist's torsion is not cyclic, and half its size kills it.
  const discriminant = f.sub(f.mul(cubic.a2, cubic.a2), f.mul(f.of(4), cubic.a4));
  const exponent = member(row, 'twistCofactor') / (f.sqrt(discriminant) === undefined ? 1 : 2);
  check(row, member(row, 'clear') % exponent === 0, `"clear" must kill the twist's torsion`);
}

/** The generator's wire coordinate. */
function generatorOnLine(row: Row): Element {
  const f = fieldOf(row);
  const x = f.of(row.generator.x);
  return row.kummer
    ? f.div(f.mul(f.of(row.kummer.a2), f.sub(x, f.one)), f.mul(f.of(row.kummer.b2), x))
    : x;
}

/** What sets one kind of line apart from the others. */
export interface LineParts extends Pick<Plan, 'keyFormat' | 'scalarBits'> {
  /** The stack that a secret operation may use, in points. */
  stackPoints: number;
  /** Whether the ladder is that of native/model/chain, which needs its top bit set. */
  usesChains: boolean;
  /** The constants and the includes, up to the key exchange. */
  model(code: FieldCode): string[];
  /** The header in native/lab. */
  lab: string;
}

/** The plan of any curve whose points travel as x alone. */
export function linePlan(
  row: Row,
  { model, lab, stackPoints, usesChains, ...parts }: LineParts,
): Plan {
  const length = fieldBytes(row);
  const order = BigInt(row.order);
  const padding = usesChains ? 3n * order : 0n;
  const paddedBits = bitLength(padding + order - 1n);
  check(row, !usesChains || bitLength(padding) === paddedBits, 'k + 3n must have a fixed length');
  return {
    ...parts,
    row,
    signatures: isRfcCurve(row) ? undefined : 'qdsa',
    hash: 'shake256',
    bytes: { secret: length, point: length, shared: length },
    source(kernel) {
      const code = fieldCode(fieldOf(row), kernel);
      return [
        ...code.source,
        ...defines({
          CLEAR: member(row, 'clear'),
          ACCEPTS_TWIST: Number(row.twistOrder !== undefined),
          HAS_ELLIGATOR: Number(row.elligator !== undefined),
          STACK_POINTS: stackPoints,
          LINE_GENERATOR: code.element(generatorOnLine(row)),
          LAB_LADDER_PADDING: integer(padding),
          LAB_LADDER_BITS: paddedBits,
        }),
        ...model(code),
        include('model/line/group.h'),
        include(`lab/${lab}.h`),
      ];
    },
  };
}

/** The Edwards curve of a cubic that has a point of order 2 at `root`. */
export function foundEdwardsModel(
  row: Row,
  cubic: Cubic,
  root: Element,
  generator: Affine,
): EdwardsModel {
  const model = edwardsModel(cubic, root, generator, BigInt(row.order));
  check(
    row,
    model?.curve.contains(model.generator) === true,
    'no Edwards curve with a = -1 is within reach of its 2-isogenies',
  );
  return model;
}

/** Checks a twist-secure cubic through (0, 0), and finds its Edwards curve. */
export function checkedEdwardsModel(row: Row): EdwardsModel {
  checkLine(row);
  return foundEdwardsModel(row, cubicOf(row), fieldOf(row).zero, pointOf(row, row.generator));
}

export const cubicConstants = ({ a2, a4, a6 }: Cubic, code: FieldCode): string[] =>
  defines({
    CUBIC_A2_ELEMENT: code.element(a2),
    CUBIC_A4_ELEMENT: code.element(a4),
    CUBIC_A6_ELEMENT: code.element(a6),
  });

/** The constants of an Edwards curve and of the map to it. */
export function modelConstants(model: EdwardsModel, code: FieldCode): string[] {
  const elements = (values: Element[]): string => braces(values.map(code.element));
  return [
    ...edwardsLawConstants(code, model.curve, model.generator),
    ...defines({
      MAP_ELEMENTS: elements(model.constants),
      DESCENT_STEPS: model.descent.length,
      DESCENT_ELEMENTS: braces(model.descent.map((kernels) => braces(kernels.map(elements)))),
    }),
  ];
}

/** The constants of a twist-secure cubic, its Edwards curve and Elligator. */
export function lineConstants(row: Row, model: EdwardsModel, code: FieldCode): string[] {
  const elligator = member(row, 'elligator');
  const torsion = elligator.torsion.map((entry) => {
    const { x, y } = pointOf(row, entry ?? { x: '0', y: '0' });
    return braces([x, y].map(code.element));
  });
  return [
    ...cubicConstants(cubicOf(row), code),
    ...modelConstants(model, code),
    ...defines({
      ELLIGATOR_Z: code.element(fieldOf(row).of(elligator.z)),
      ELLIGATOR_TORSION: braces(torsion),
    }),
  ];
}

/** The row's `scalarBits`, which must keep a clamped scalar below every order that it meets. */
export function checkedScalarBits(row: Row): number {
  const scalarBits = member(row, 'scalarBits');
  check(
    row,
    [row.order, row.twistOrder ?? row.order].every(
      (order) => powerOfTwo(scalarBits) <= BigInt(order),
    ),
    'a clamped scalar could be a multiple of the order',
  );
  return scalarBits;
}
