// The Edwards curve on which a line's fixed-base and verification work is done. The formulas are
// those of native/model/line/birational.h and isogeny.h. No choice made here changes any output.
import { type Affine, type Cubic, Edwards } from '../math/curves.ts';
import type { Element } from '../math/field.ts';

export interface EdwardsModel {
  kind: 'birational' | 'isogeny';
  curve: Edwards;
  /** The point that maps to the cubic's generator. */
  generator: Affine;
  /** The constants of the map, in the order that its C header lists them. */
  constants: Element[];
}

function birational(cubic: Cubic, { x, y }: Affine): EdwardsModel | undefined {
  const f = cubic.field;
  const aPlusTwo = f.add(cubic.a2, f.of(2));
  const c = f.sqrt(f.negate(aPlusTwo));
  if (c === undefined || !f.equals(cubic.a4, f.one)) {
    return undefined;
  }
  return {
    kind: 'birational',
    curve: new Edwards(f, f.div(f.sub(f.of(2), cubic.a2), aPlusTwo)),
    generator: { x: f.div(f.mul(c, x), y), y: f.div(f.sub(x, f.one), f.add(x, f.one)) },
    constants: [c],
  };
}

/** The quotient by (e, 0). `others` are the other two roots; their order sets the sign of r. */
function isogenous(
  cubic: Cubic,
  halfGenerator: Affine,
  e: Element,
  others: Element[],
): EdwardsModel | undefined {
  const f = cubic.field;
  const [first, second] = others.map((root) => f.sub(root, e));
  const [a, b, r] = [f.negate(f.add(first, second)), f.mul(first, second), f.sub(first, second)];
  const [aMinusR, aPlusR] = [f.sub(a, r), f.add(a, r)];
  const c = f.sqrt(f.add(aMinusR, aMinusR));
  if (c === undefined) {
    return undefined;
  }
  const s = f.sub(halfGenerator.x, e);
  const quadratic = (middle: Element): Element => f.add(f.mul(s, f.add(s, middle)), b);
  return {
    kind: 'isogeny',
    curve: new Edwards(f, f.negate(f.div(aPlusR, aMinusR))),
    generator: {
      x: f.div(f.mul(c, halfGenerator.y), f.sub(b, f.mul(s, s))),
      y: f.div(quadratic(aMinusR), quadratic(aPlusR)),
    },
    constants: [
      e,
      b,
      c,
      aMinusR,
      aPlusR,
      f.div(f.mul(c, c), f.of(4)),
      f.div(f.mul(c, r), f.of(-2)),
    ],
  };
}

export function edwardsModel(
  cubic: Cubic,
  generator: Affine,
  order: bigint,
): EdwardsModel | undefined {
  const f = cubic.field;
  const gap = f.sqrt(f.sub(f.mul(cubic.a2, cubic.a2), f.mul(f.of(4), cubic.a4)));
  const half = gap && cubic.multiply((order + 1n) / 2n, generator);
  if (!gap || !half) {
    return birational(cubic, generator);
  }
  const roots = [
    f.zero,
    ...[gap, f.negate(gap)].map((root) => f.div(f.sub(root, cubic.a2), f.of(2))),
  ];
  return roots
    .flatMap((e) => {
      const others = roots.filter((root) => root !== e);
      return [others, others.toReversed()].map((ordered) => isogenous(cubic, half, e, ordered));
    })
    .find((model) => model !== undefined);
}
