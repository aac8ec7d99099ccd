// The curves of Yi et al.: quadratic twists over GF(p^2) of curves with an endomorphism Phi, on
// which the Frobenius map gives a second one, Psi. The formulas are in model/endomorphism/glv_curve.h.
import { braces, defines, include } from '../emit/c.ts';
import { type Affine, Cubic } from '../math/curves.ts';
import type { Element } from '../math/field.ts';
import { powerOfTwo, sum } from '../math/integers.ts';
import { centredBits, reducedBasis, shortestBits, type Vector } from '../math/lattice.ts';
import { check, cubicOf, pointOf, type Row } from '../rows.ts';
import { checkField, checkGroup } from '../validate.ts';
import {
  conjugate,
  decompositionSource,
  endomorphismElement,
  endomorphismInteger,
} from './endomorphism.ts';
import type { Plan } from './family.ts';
import { checkedScalarBits, linePlan } from './line.ts';

/** The non-square that the curves are twisted by. */
const U: Element = [1n, 1n];

/** The short Weierstrass curve whose x is scale * wire + shift. */
interface ShortModel {
  curve: Cubic;
  generator: Affine;
  scale: Element;
  shift: Element;
  hasZeroA: boolean;
}

function shortModel(row: Row): ShortModel {
  const { field: f, a2, a4, a6 } = cubicOf(row);
  const third = f.div(a2, f.of(3));
  const a = f.sub(a4, f.mul(a2, third));
  const b = f.add(a6, f.mul(third, f.sub(f.mul(f.of(2), third, third), a4)));
  const hasZeroA = f.equals(a, f.zero);
  const scale = hasZeroA ? f.one : f.sqrt(f.div(f.mul(f.of(-3), U, U), a));
  const root = scale && f.sqrt(scale);
  check(row, scale !== undefined && root !== undefined, 'no scaling makes a = 0 or -3 (1 + i)^2');
  const { x, y } = pointOf(row, row.generator);
  return {
    curve: new Cubic(f, f.zero, f.mul(a, scale, scale), f.mul(b, scale, scale, scale)),
    generator: { x: f.mul(scale, f.add(x, third)), y: f.mul(y, scale, root) },
    scale,
    shift: f.mul(scale, third),
    hasZeroA,
  };
}

/** Phi's x is factor * (x + t / (x - e)) on the short model. */
function phiOnX(row: Row, { curve, scale, shift, hasZeroA }: ShortModel): Element[] {
  const f = curve.field;
  const zeta = endomorphismElement(row, 'phiConstant');
  if (hasZeroA) {
    return [zeta, f.zero, f.zero];
  }
  const kernel = f.div(f.mul(U, f.sub(zeta, f.of(3))), f.of(4));
  const t = f.mul(scale, scale, f.sub(f.mul(kernel, kernel), f.mul(U, U, zeta)));
  return [f.div(f.one, f.mul(zeta, zeta)), f.add(f.mul(scale, kernel), shift), t];
}

/**
 * The constants of both maps, and their eigenvalues. A row gives the maps on x, and so each
 * eigenvalue up to sign. The factors of y make the maps act as the eigenvalues returned.
 */
function endomorphisms(row: Row, model: ShortModel): { maps: Element[]; phi: bigint; psi: bigint } {
  const { curve, generator, scale } = model;
  const f = curve.field;
  const bar = (value: Element): Element => conjugate(value, f.p);
  const { x, y } = generator;
  const factorOfY = (name: string, imageX: Element, imageY: Element): Element => {
    const image = curve.multiply(endomorphismInteger(row, name), generator);
    check(row, image !== null && f.equals(image.x, imageX), `${name} is not the map's eigenvalue`);
    return f.div(image.y, imageY);
  };
  const [phiX, e, t] = phiOnX(row, model);
  const gap = f.sub(x, e);
  const phiY = factorOfY(
    'phiLambda',
    f.mul(phiX, f.add(x, f.div(t, gap))),
    f.mul(y, f.sub(f.one, f.div(t, f.mul(gap, gap)))),
  );
  const psiX = f.div(f.mul(endomorphismElement(row, 'psiConstant'), scale), bar(scale));
  const psiY = factorOfY('psiLambda', f.mul(psiX, bar(x)), bar(y));
  // Where a is 0 the core leaves y alone, so the eigenvalue takes the sign.
  const isNegated = model.hasZeroA && !f.equals(phiY, f.one);
  return {
    maps: [phiX, phiY, e, t, psiX, psiY],
    phi: (isNegated ? -1n : 1n) * endomorphismInteger(row, 'phiLambda'),
    psi: endomorphismInteger(row, 'psiLambda'),
  };
}

/** The decompositions of native/lab/glv.h and model/endomorphism/glv_exchange.h. */
function decompositions(row: Row, phi: bigint, psi: bigint): Record<string, string | number> {
  const order = BigInt(row.order);
  const centred = (
    eigenvalues: bigint[],
    basis: Vector[] = reducedBasis(eigenvalues, order),
    excess = 0n,
  ): string => {
    const bits = centredBits(basis);
    const offset = eigenvalues.map(() => powerOfTwo(bits - 1));
    return decompositionSource(row, { eigenvalues, basis, offset, lowest: 0n, bits, excess });
  };
  const all = [1n, phi, psi, phi * psi];
  const basis = reducedBasis(all, order);
  const bits = centredBits(basis);
  // Bits b as digits 2b - 1 make 2 * part - (2^bits - 1).
  const halfOfOnes = ((powerOfTwo(bits) - 1n) * sum(all) * (order + 1n)) / 2n;
  return {
    TWO_PARTS_DECOMPOSITION: centred([1n, psi]),
    THREE_PARTS_DECOMPOSITION: centred([1n, phi, psi]),
    FOUR_PARTS_DECOMPOSITION: centred(all, basis),
    SIGNED_COLUMNS_DECOMPOSITION: centred(all, basis, halfOfOnes),
    // At column i, a vector of four parts is shorter than 2^(bits - i + 1).
    EXCEPTIONAL_COLUMNS: bits + 1 - shortestBits(basis),
  };
}

export function planGlv(row: Row): Plan {
  check(row, row.field.kind === 'quadratic', 'the field must be GF(p^2)');
  checkGroup(row, cubicOf(row), pointOf(row, row.generator), checkField(row));
  const model = shortModel(row);
  const { field: f, a4: a, a6: b } = model.curve;
  const { maps, phi, psi } = endomorphisms(row, model);
  // Phi's kernel is a root e of the cubic, and the other two exist if -3e^2 - 4a is a square.
  const [, , e] = maps;
  const splits = f.sqrt(f.sub(f.mul(f.of(-3), e, e), f.mul(f.of(4), a))) !== undefined;
  check(
    row,
    model.hasZeroA
      ? row.cofactor === 1 && row.clear === 1
      : splits && row.cofactor === 4 && row.clear === 2,
    '"clear" must be 1 on a curve of prime order, or 2 beside three points of order 2',
  );
  const lattices = decompositions(row, phi, psi);
  return linePlan(row, {
    kernels: ['adx', 'portable'],
    keyFormat: 'clamped',
    scalarBits: checkedScalarBits(row),
    stackPoints: 128,
    usesChains: true,
    model: (code) => [
      ...defines({
        HAS_ZERO_A: Number(model.hasZeroA),
        IS_WIRE_SHORT: Number(f.equals(model.scale, f.one) && f.equals(model.shift, f.zero)),
        WEIERSTRASS_A: code.element(a),
        WEIERSTRASS_B: code.element(b),
        WEIERSTRASS_FOUR_B: code.element(f.mul(f.of(4), b)),
        WEIERSTRASS_GENERATOR: braces(
          [model.generator.x, model.generator.y, f.one].map(code.element),
        ),
        WIRE_ELEMENTS: braces([model.scale, model.shift].map(code.element)),
        ENDOMORPHISM_ELEMENTS: braces(maps.map(code.element)),
        ...lattices,
      }),
      ...[
        'endomorphism/decompose',
        'endomorphism/glv_curve',
        'chain/ladder',
        'endomorphism/glv_exchange',
      ].map((name) => include(`model/${name}.h`)),
    ],
    lab: 'glv',
  });
}
