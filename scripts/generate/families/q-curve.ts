// The Q-curve of Costello, Hisil and Smith: a Montgomery curve over GF(p^2) with a map psi of degree 2.
import { braces, defines, include } from '../emit/c.ts';
import type { Element } from '../math/field.ts';
import { mod, powerOfTwo } from '../math/integers.ts';
import { check, cubicOf, member, pointOf, type Row } from '../rows.ts';
import { conjugate, decompositionSource, endomorphismInteger } from './endomorphism.ts';
import { laneKernels, type Plan } from './family.ts';
import { checkedEdwardsModel, cubicConstants, linePlan } from './line.ts';

const PART_BITS = 128;

/** The k and c of native/model/endomorphism/psi.h. The image of the generator fixes the sign of c. */
function psiConstants(row: Row): Element[] {
  const cubic = cubicOf(row);
  const { field: f, a2 } = cubic;
  const bar = (value: Element): Element => conjugate(value, f.p);
  const generator = pointOf(row, row.generator);
  const { x, y } = generator;
  const image = cubic.multiply(endomorphismInteger(row, 'lambda'), generator);
  const k = f.div(a2, f.mul(f.of(-2), bar(a2)));
  check(
    row,
    image !== null && f.equals(image.x, f.mul(k, bar(f.add(x, a2, f.div(f.one, x))))),
    'psi does not act as lambda',
  );
  const c = f.div(f.add(image.y, image.y), bar(f.sub(y, f.div(y, f.mul(x, x)))));
  return [k, c];
}

/** Theorem 3: rounding in the basis (v, u), (-2u, v), moved by three times their sum. */
function theorem3(row: Row): string {
  const u = endomorphismInteger(row, 'u');
  const v = (cubicOf(row).field.p - 1n) / 2n;
  return decompositionSource(row, {
    eigenvalues: [1n, endomorphismInteger(row, 'lambda')],
    basis: [
      [v, u],
      [-2n * u, v],
    ],
    offset: [3n * (v - 2n * u), 3n * (u + v)],
    lowest: powerOfTwo(PART_BITS - 1),
    bits: PART_BITS,
    excess: 0n,
  });
}

export function planQCurve(row: Row): Plan {
  const { field: f, a2, a4 } = cubicOf(row);
  check(
    row,
    f.p === powerOfTwo(127) - 1n && f.equals(a4, f.one),
    'a Q-curve needs p = 2^127 - 1 and a4 = 1',
  );
  const model = checkedEdwardsModel(row);
  check(
    row,
    model.kind === 'isogeny' && row.cofactor === 4 && row.clear === 4,
    'a Q-curve needs three points of order 2, and no other torsion',
  );
  check(
    row,
    mod(endomorphismInteger(row, 'twistLambda') ** 2n, BigInt(member(row, 'twistOrder'))) === 2n,
    'twistLambda is not a root of 2',
  );
  const psi = psiConstants(row);
  const decomposition = theorem3(row);
  return linePlan(row, {
    kernels: laneKernels(row),
    keyFormat: 'split',
    scalarBits: 0,
    stackPoints: 56,
    usesChains: true,
    model: (code) => [
      ...cubicConstants(row, model, code),
      ...defines({
        CHAIN_A24_ELEMENT: code.element(f.div(f.add(a2, f.of(2)), f.of(4))),
        PSI_ELEMENTS: braces(psi.map(code.element)),
        THEOREM_3_DECOMPOSITION: decomposition,
      }),
      ...['chain/montgomery', 'chain/ladder', 'endomorphism/psi_exchange'].map((name) =>
        include(`model/${name}.h`),
      ),
    ],
    lab: 'q_curve',
  });
}
