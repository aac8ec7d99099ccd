// The Edwards curve on which a line's fixed-base and verification work is done. The formulas are
// those of native/model/line/birational.h, isogeny.h and descent.h. No choice made here changes
// any output.
import { type Affine, type Cubic, Edwards, type Point, veluImage } from '../math/curves.ts';
import type { Element, Field } from '../math/field.ts';

export interface EdwardsModel {
  kind: 'birational' | 'isogeny';
  curve: Edwards;
  /** The point that maps to the cubic's generator. */
  generator: Affine;
  /** The constants of the map, in the order that its C header lists them. */
  constants: Element[];
  /** For each step of a descent, the e and t of the way down and of the way up. */
  descent: Element[][][];
}

const MAX_DESCENT_STEPS = 2;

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
    descent: [],
  };
}

/** The quotient by (e, 0). `others` are the other two roots; their order sets the sign of r. */
function isogenous(
  f: Field,
  halfGenerator: Affine,
  e: Element,
  others: Element[],
): EdwardsModel | undefined {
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
    descent: [],
  };
}

/** One step by Velu's formulas, whose image must have three roots too, and then the other steps. */
function descended(
  f: Field,
  point: Affine,
  e: Element,
  others: Element[],
  steps: number,
): EdwardsModel | undefined {
  const t = f.mul(...others.map((root) => f.sub(root, e)));
  const gap = f.sqrt(f.mul(f.of(4), t));
  if (gap === undefined) {
    return undefined;
  }
  const back = f.sub(f.add(...others), e);
  const onward = [f.add(e, gap), f.sub(e, gap)];
  const model = modelAtDepth(f, veluImage(f, point, e, t), [back, ...onward], steps - 1);
  const up = [back, f.mul(...onward.map((root) => f.sub(root, back)))];
  return model && { ...model, descent: [[[e, t], up], ...model.descent] };
}

/** An Edwards curve that is `steps` + 1 isogenies from the cubic with these roots. */
function modelAtDepth(
  f: Field,
  point: Affine,
  roots: Element[],
  steps: number,
): EdwardsModel | undefined {
  return roots
    .flatMap((e) => {
      const others = roots.filter((root) => root !== e);
      return steps > 0
        ? [descended(f, point, e, others, steps)]
        : [others, others.toReversed()].map((ordered) => isogenous(f, point, e, ordered));
    })
    .find((model) => model !== undefined);
}

/** `root` is the x of a point of order 2. Only a cubic with no x^2 term can make a descent. */
export function edwardsModel(
  cubic: Cubic,
  root: Element,
  generator: Affine,
  order: bigint,
): EdwardsModel | undefined {
  const f = cubic.field;
  // The cubic is (x - root)(x^2 + linear x + constant).
  const linear = f.add(cubic.a2, root);
  const constant = f.add(cubic.a4, f.mul(linear, root));
  const gap = f.sqrt(f.sub(f.mul(linear, linear), f.mul(f.of(4), constant)));
  if (gap === undefined) {
    return birational(cubic, generator);
  }
  const roots = [root, ...[gap, f.negate(gap)].map((side) => f.div(f.sub(side, linear), f.of(2)))];
  const deepest = f.equals(cubic.a2, f.zero) ? MAX_DESCENT_STEPS : 0;
  let model: EdwardsModel | undefined;
  let point: Point = generator;
  for (let steps = 0; steps <= deepest && model === undefined; steps++) {
    // Each isogeny and its dual will double the point.
    point = cubic.multiply((order + 1n) / 2n, point);
    model = point === null ? undefined : modelAtDepth(f, point, roots, steps);
  }
  return model;
}
