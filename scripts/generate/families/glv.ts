// The curves of Yi et al.: quadratic twists over GF(p^2) of curves with an endomorphism Phi, on
// which the Frobenius map gives a second one, Psi. The formulas are in model/endomorphism/glv_curve.h.
import { braces, defines, include, integer } from '../emit/c.ts';
import type { FieldCode } from '../fields.ts';
import { type Affine, Cubic, veluImage } from '../math/curves.ts';
import type { Element } from '../math/field.ts';
import { invert, mod, powerOfTwo, sum } from '../math/integers.ts';
import { centredBits, reducedBasis, type Vector } from '../math/lattice.ts';
import { check, cubicOf, member, pointOf, type Row } from '../rows.ts';
import { checkField, checkGroup } from '../validate.ts';
import { eisensteinConstants } from './eisenstein.ts';
import {
  conjugate,
  decompositionSource,
  endomorphismElement,
  endomorphismInteger,
} from './endomorphism.ts';
import type { Plan } from './family.ts';
import { jacobianConstants } from './jacobian-law.ts';
import {
  checkedScalarBits,
  cubicConstants,
  foundEdwardsModel,
  linePlan,
  modelConstants,
} from './line.ts';

/** The non-square that the curves are twisted by. */
const U: Element = [1n, 1n];

/** The short Weierstrass curve whose x is the wire's plus `shift`. */
interface ShortModel {
  curve: Cubic;
  generator: Affine;
  shift: Element;
  hasZeroA: boolean;
}

function shortModel(row: Row): ShortModel {
  const { field: f, a2, a4, a6 } = cubicOf(row);
  const third = f.div(a2, f.of(3));
  const a = f.sub(a4, f.mul(a2, third));
  const b = f.add(a6, f.mul(third, f.sub(f.mul(f.of(2), third, third), a4)));
  const { x, y } = pointOf(row, row.generator);
  return {
    curve: new Cubic(f, f.zero, a, b),
    generator: { x: f.add(x, third), y },
    shift: third,
    hasZeroA: f.equals(a, f.zero),
  };
}

/** Phi's x is factor * (x + t / (x - e)) on the short model. */
function phiOnX(row: Row, { curve, shift, hasZeroA }: ShortModel): Element[] {
  const f = curve.field;
  const zeta = endomorphismElement(row, 'phiConstant');
  if (hasZeroA) {
    return [zeta, f.zero, f.zero];
  }
  const kernel = f.div(f.mul(U, f.sub(zeta, f.of(3))), f.of(4));
  const t = f.sub(f.mul(kernel, kernel), f.mul(U, U, zeta));
  return [f.div(f.one, f.mul(zeta, zeta)), f.add(kernel, shift), t];
}

interface Endomorphisms {
  /** The e and t of Phi's isogeny. */
  kernel: Element[];
  /** What Phi and Psi multiply x and y by. */
  factors: Element[];
  phi: bigint;
  psi: bigint;
}

/**
 * The constants of both maps, and their eigenvalues. A row gives the maps on x, and so each
 * eigenvalue up to sign. The factors of y make the maps act as the eigenvalues returned.
 */
function endomorphisms(row: Row, model: ShortModel): Endomorphisms {
  const { curve, generator } = model;
  const f = curve.field;
  const bar = (value: Element): Element => conjugate(value, f.p);
  const { x, y } = generator;
  const factorOfY = (name: string, imageX: Element, imageY: Element): Element => {
    const image = curve.multiply(endomorphismInteger(row, name), generator);
    check(row, image !== null && f.equals(image.x, imageX), `${name} is not the map's eigenvalue`);
    return f.div(image.y, imageY);
  };
  const [phiX, e, t] = phiOnX(row, model);
  const quotient = veluImage(f, generator, e, t);
  const phiY = factorOfY('phiLambda', f.mul(phiX, quotient.x), quotient.y);
  const psiX = endomorphismElement(row, 'psiConstant');
  const psiY = factorOfY('psiLambda', f.mul(psiX, bar(x)), bar(y));
  // Where a is 0 the core leaves y alone, so the eigenvalue takes the sign.
  const isNegated = model.hasZeroA && !f.equals(phiY, f.one);
  return {
    kernel: [e, t],
    factors: [phiX, phiY, psiX, psiY],
    phi: (isNegated ? -1n : 1n) * endomorphismInteger(row, 'phiLambda'),
    psi: endomorphismInteger(row, 'psiLambda'),
  };
}

/** Parts that have been moved from around zero to around their top bit. */
function centredDecomposition(
  row: Row,
  eigenvalues: bigint[],
  basis: Vector[],
  excess = 0n,
): string {
  const bits = centredBits(basis);
  const offset = eigenvalues.map(() => powerOfTwo(bits - 1));
  return decompositionSource(row, { eigenvalues, basis, offset, lowest: 0n, bits, excess });
}

/** The decompositions of native/lab/glv.h. */
function chainDecompositions(row: Row, { phi, psi }: Endomorphisms): Record<string, string> {
  const centred = (eigenvalues: bigint[]): string =>
    centredDecomposition(row, eigenvalues, reducedBasis(eigenvalues, BigInt(row.order)));
  return {
    TWO_PARTS_DECOMPOSITION: centred([1n, psi]),
    THREE_PARTS_DECOMPOSITION: centred([1n, phi, psi]),
    FOUR_PARTS_DECOMPOSITION: centred([1n, phi, psi, phi * psi]),
  };
}

/**
 * The columns of model/endomorphism/glv_edwards.h, whose signs belong to these multiples of P. The
 * way to the points and back multiplies by `roundTrip`.
 */
function signedColumns(
  row: Row,
  multiples: bigint[],
  roundTrip: bigint,
): Record<string, string | number> {
  const order = BigInt(row.order);
  const over = (value: bigint, divisor: bigint): bigint =>
    mod(value * invert(divisor, order), order);
  const eigenvalues = multiples.map((multiple) => over(multiple, multiples[0]));
  const basis = reducedBasis(eigenvalues, order);
  const bits = centredBits(basis);
  // Bits b as digits 2b - 1 make 2 * part - (2^bits - 1).
  const halfOfOnes = over((powerOfTwo(bits) - 1n) * sum(eigenvalues), 2n);
  const scale = over(1n, 2n * multiples[0]);
  return {
    SIGNED_COLUMNS_DECOMPOSITION: centredDecomposition(row, eigenvalues, basis, halfOfOnes),
    SIGNED_COLUMNS_WITH_KEY_FACTOR: integer(scale),
    SIGNED_COLUMNS_WITHOUT_KEY_FACTOR: integer(
      over(scale, BigInt(member(row, 'clear')) * roundTrip),
    ),
  };
}

/** The points that a curve's exchange and signatures compute on. */
interface Points {
  stackPoints: number;
  constants(code: FieldCode): string[];
  /** The header in native/model/endomorphism. */
  table: string;
}

function jacobianPoints(
  row: Row,
  { curve, generator }: ShortModel,
  { factors: [turn], phi, psi }: Endomorphisms,
): Points {
  check(
    row,
    row.cofactor === 1 && row.clear === 1,
    'a curve with a = 0 must have prime order, and "clear" 1',
  );
  check(row, turn[1] === 0n, 'the cube roots of 1 must lie in GF(p)');
  const f = curve.field;
  const turns = [f.one, turn, f.mul(turn, turn)];
  return {
    stackPoints: 96,
    constants: (code) => [
      ...jacobianConstants(code, f, generator),
      ...defines({
        ...eisensteinConstants(row, phi, psi),
        EISENSTEIN_TURN_ELEMENTS: braces(turns.map((value) => braces([code.element(value)]))),
      }),
    ],
    table: 'glv_jacobian',
  };
}

function edwardsPoints(
  row: Row,
  { curve, generator }: ShortModel,
  { kernel, phi, psi }: Endomorphisms,
): Points {
  const model = foundEdwardsModel(row, curve, kernel[0], generator);
  check(
    row,
    model.kind === 'isogeny' && row.cofactor === 4 && row.clear === 2,
    '"clear" must be 2, beside three points of order 2 and no other torsion',
  );
  const halves = [phi, psi, phi * psi].map((lambda) => lambda * invert(2n, BigInt(row.order)));
  const columns = signedColumns(
    row,
    [1n + sum(halves), ...halves],
    powerOfTwo(1 + model.descent.length),
  );
  return {
    stackPoints: 56,
    constants: (code) => [...modelConstants(model, code), ...defines(columns)],
    table: 'glv_edwards',
  };
}

export function planGlv(row: Row): Plan {
  check(row, row.field.kind === 'quadratic', 'the field must be GF(p^2)');
  checkGroup(row, cubicOf(row), pointOf(row, row.generator), checkField(row));
  const model = shortModel(row);
  const { field: f, a6: b } = model.curve;
  const maps = endomorphisms(row, model);
  const points = (model.hasZeroA ? jacobianPoints : edwardsPoints)(row, model, maps);
  const lattices = chainDecompositions(row, maps);
  return linePlan(row, {
    keyFormat: 'clamped',
    scalarBits: checkedScalarBits(row),
    stackPoints: points.stackPoints,
    usesChains: true,
    model: (code) => [
      ...cubicConstants(model.curve, code),
      ...points.constants(code),
      ...defines({
        HAS_ZERO_A: Number(model.hasZeroA),
        CHAIN_FOUR_B_ELEMENT: code.element(f.mul(f.of(4), b)),
        WIRE_SHIFT_ELEMENT: code.element(model.shift),
        ENDOMORPHISM_ELEMENTS: braces([
          braces(maps.kernel.map(code.element)),
          ...maps.factors.map(code.element),
        ]),
        ...lattices,
      }),
      ...[
        'endomorphism/glv_curve',
        'chain/ladder',
        `endomorphism/${points.table}`,
        'endomorphism/glv_exchange',
      ].map((name) => include(`model/${name}.h`)),
    ],
    lab: 'glv',
  });
}
