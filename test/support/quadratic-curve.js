// Textbook affine arithmetic on y^2 = x^3 + a2 x^2 + a4 x + a6 over GF(p^2), in BigInt.
import { concat, toLittleEndian } from './bytes.js';

export function quadraticField(p) {
  const mod = (value) => ((value % p) + p) % p;
  const of = (re, im = 0n) => [mod(BigInt(re)), mod(BigInt(im))];
  const add = (...terms) => terms.reduce((a, b) => of(a[0] + b[0], a[1] + b[1]));
  const sub = (a, ...others) => others.reduce((r, b) => of(r[0] - b[0], r[1] - b[1]), a);
  const mul = (...factors) =>
    factors.reduce((a, b) => of(a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]));
  const norm = ([re, im]) => mod(re * re + im * im);
  const equals = (a, b) => a[0] === b[0] && a[1] === b[1];

  function div(a, b) {
    let [r, next, t, nextT] = [p, norm(b), 0n, 1n];
    while (next !== 0n) {
      [r, next, t, nextT] = [next, r % next, nextT, t - (r / next) * nextT];
    }
    return mul(a, of(b[0] * t, -b[1] * t));
  }

  function isSquare(a) {
    const bits = [...((p - 1n) / 2n).toString(2)];
    return bits.reduce((r, bit) => (r * r * (bit === '1' ? norm(a) : 1n)) % p, 1n) !== p - 1n;
  }
  return { p, of, add, sub, mul, div, equals, isSquare };
}

export const wire = ([re, im]) => concat(toLittleEndian(re, 16), toLittleEndian(im, 16));

export function quadraticCurve(row) {
  const f = quadraticField(BigInt(row.field.p));
  const [a2, a4, a6] = ['a2', 'a4', 'a6'].map((name) => f.of(...row.cubic[name]));
  const cubic = (x) => f.add(f.mul(x, x, f.add(x, a2)), f.mul(a4, x), a6);

  /** On b y^2 = cubic(x), which is the curve or its twist. `null` is the identity. */
  function add(b, first, second) {
    if (first === null || second === null) {
      return first ?? second;
    }
    const { x, y } = first;
    let slope;
    if (!f.equals(x, second.x)) {
      slope = f.div(f.sub(second.y, y), f.sub(second.x, x));
    } else if (f.equals(f.add(y, second.y), f.of(0))) {
      return null;
    } else {
      const derivative = f.add(f.mul(f.of(3), x, x), f.mul(f.of(2), a2, x), a4);
      slope = f.div(derivative, f.mul(f.of(2), b, y));
    }
    const sumX = f.sub(f.mul(b, slope, slope), a2, x, second.x);
    return { x: sumX, y: f.sub(f.mul(slope, f.sub(x, sumX)), y) };
  }

  /** The x of [k]P for the point above x, on either curve, or null for the identity. */
  function multiply(k, x) {
    const isOfOrderTwo = f.equals(cubic(x), f.of(0));
    const [b, y] = isOfOrderTwo ? [f.of(1), f.of(0)] : [cubic(x), f.of(1)];
    let sum = null;
    for (const bit of k.toString(2)) {
      sum = add(b, add(b, sum, sum), bit === '1' ? { x, y } : null);
    }
    return sum?.x ?? null;
  }
  return {
    field: f,
    generator: f.of(...row.generator.x),
    multiply,
    isOnCurve: (x) => f.isSquare(cubic(x)),
  };
}
