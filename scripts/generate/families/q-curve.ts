// The Q-curve of Costello, Hisil and Smith: a Montgomery curve over GF(p^2) with a map psi of degree 2.
import { braces, defines, include, integer, word } from '../emit/c.ts';
import type { Element } from '../math/field.ts';
import { mod, powerOfTwo, range, toWords } from '../math/integers.ts';
import { check, cubicOf, member, pointOf, type Row } from '../rows.ts';
import { conjugate, decompositionSource, endomorphismInteger } from './endomorphism.ts';
import type { Plan } from './family.ts';
import { checkedEdwardsModel, lineConstants, linePlan } from './line.ts';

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

/** The vector s (v, u) + t (-2u, v) of the paper's lattice. */
function latticeVector(row: Row, s: bigint, t: bigint): bigint[] {
  const u = endomorphismInteger(row, 'u');
  const v = (cubicOf(row).field.p - 1n) / 2n;
  return [s * v - 2n * t * u, s * u + t * v];
}

/** Theorem 3: rounding in that basis, moved by three times the sum of its vectors. */
const theorem3 = (row: Row): string =>
  decompositionSource(row, {
    eigenvalues: [1n, endomorphismInteger(row, 'lambda')],
    basis: [latticeVector(row, 1n, 0n), latticeVector(row, 0n, 1n)],
    offset: latticeVector(row, 3n, 3n),
    lowest: powerOfTwo(PART_BITS - 1),
    bits: PART_BITS,
    excess: 0n,
  });

/** An xl_split_format. As v is near 2^126 and u is small, parts of 128 bits need s and t below 6. */
export function splitKeyFormat(row: Row): string {
  const zeroKeys = range(6)
    .flatMap((s) => range(6).map((t) => latticeVector(row, BigInt(s), BigInt(t))))
    .filter((parts) => parts.every((part) => part >> BigInt(PART_BITS - 1) === 1n));
  check(row, zeroKeys.length === 4, 'exactly four keys must stand for zero');
  const words = zeroKeys.map((parts) =>
    braces(parts.flatMap((part) => toWords(part, 2)).map(word)),
  );
  return braces([integer(endomorphismInteger(row, 'lambda')), braces(words)]);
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
    keyFormat: 'split',
    scalarBits: 0,
    stackPoints: 56,
    usesChains: true,
    model: (code) => [
      ...lineConstants(row, model, code),
      ...defines({
        CHAIN_A24_ELEMENT: code.element(f.div(f.add(a2, f.of(2)), f.of(4))),
        PSI_ELEMENTS: braces(psi.map(code.element)),
        THEOREM_3_DECOMPOSITION: decomposition,
      }),
      ...[
        'endomorphism/decompose',
        'chain/montgomery',
        'chain/ladder',
        'endomorphism/psi_exchange',
      ].map((name) => include(`model/${name}.h`)),
    ],
    lab: 'q_curve',
  });
}
