import type { Element, Field } from './field.ts';

export interface Affine {
  x: Element;
  y: Element;
}

/** `null` is the identity. */
export type Point = Affine | null;

export abstract class Group<P> {
  abstract readonly identity: P;
  abstract add(p: P, q: P): P;

  multiply(k: bigint, p: P): P {
    let result = this.identity;
    for (const bit of k.toString(2)) {
      result = this.add(result, result);
      result = bit === '1' ? this.add(result, p) : result;
    }
    return result;
  }
}

/** y^2 = x^3 + a2 x^2 + a4 x + a6 */
export class Cubic extends Group<Point> {
  readonly identity = null;
  readonly field: Field;
  readonly a2: Element;
  readonly a4: Element;
  readonly a6: Element;

  constructor(field: Field, a2: Element, a4: Element, a6: Element) {
    super();
    this.field = field;
    this.a2 = a2;
    this.a4 = a4;
    this.a6 = a6;
  }

  contains({ x, y }: Affine): boolean {
    const f = this.field;
    const value = f.add(f.mul(x, x, f.add(x, this.a2)), f.mul(this.a4, x), this.a6);
    return f.equals(f.mul(y, y), value);
  }

  add(p: Point, q: Point): Point {
    const f = this.field;
    if (p === null || q === null) {
      return p ?? q;
    }
    let slope: Element;
    if (!f.equals(p.x, q.x)) {
      slope = f.div(f.sub(q.y, p.y), f.sub(q.x, p.x));
    } else if (f.equals(p.y, f.negate(q.y))) {
      return null;
    } else {
      const derivative = f.add(f.mul(f.of(3), p.x, p.x), f.mul(f.of(2), this.a2, p.x), this.a4);
      slope = f.div(derivative, f.add(p.y, p.y));
    }
    const x = f.sub(f.mul(slope, slope), this.a2, p.x, q.x);
    return { x, y: f.sub(f.mul(slope, f.sub(p.x, x)), p.y) };
  }
}

/** The image of a point under the 2-isogeny of native/model/line/velu.h. */
export function veluImage(f: Field, { x, y }: Affine, e: Element, t: Element): Affine {
  const gap = f.sub(x, e);
  return { x: f.add(x, f.div(t, gap)), y: f.mul(y, f.sub(f.one, f.div(t, f.mul(gap, gap)))) };
}

/** -x^2 + y^2 = 1 + d x^2 y^2 */
export class Edwards extends Group<Affine> {
  readonly identity: Affine;
  readonly field: Field;
  readonly d: Element;

  constructor(field: Field, d: Element) {
    super();
    this.field = field;
    this.d = d;
    this.identity = { x: field.zero, y: field.one };
  }

  contains({ x, y }: Affine): boolean {
    const f = this.field;
    return f.equals(f.sub(f.mul(y, y), f.mul(x, x)), f.add(f.one, f.mul(this.d, x, x, y, y)));
  }

  add(p: Affine, q: Affine): Affine {
    const f = this.field;
    const cross = f.mul(this.d, p.x, q.x, p.y, q.y);
    const [plus, minus] = [f.add(f.one, cross), f.sub(f.one, cross)];
    // One division for both, since divisions are most of the generator's time.
    const inverse = f.div(f.one, f.mul(plus, minus));
    return {
      x: f.mul(f.add(f.mul(p.x, q.y), f.mul(p.y, q.x)), minus, inverse),
      y: f.mul(f.add(f.mul(p.y, q.y), f.mul(p.x, q.x)), plus, inverse),
    };
  }
}
