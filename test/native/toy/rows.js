// Finds toy rows by brute force, over a prime of nine bits.
import { Cubic, Edwards } from '../../../scripts/generate/math/curves.ts';
import { Field } from '../../../scripts/generate/math/field.ts';
import { range } from '../../../scripts/generate/math/integers.ts';

const P = 503;
const f = new Field(BigInt(P), 1);
const roots = range(P).map((value) => f.sqrt(f.of(value)));

const isPrime = (value) =>
  Number.isInteger(value) &&
  value > 1 &&
  range(value)
    .slice(2)
    .every((divisor) => value % divisor);
const hex = (value) => `0x${(value[0] ?? value).toString(16)}`;
const pointRow = (point) => point && { x: hex(point.x), y: hex(point.y) };

/** Every affine point, given y^2 as a function of x. */
const pointsOf = (square) =>
  range(P).flatMap((value) => {
    const y = roots[Number(square(f.of(value))?.[0])];
    return y
      ? (y[0] === 0n ? [y] : [y, f.negate(y)]).map((root) => ({ x: f.of(value), y: root }))
      : [];
  });

const baseRow = (family, order, cofactor, generator) => ({
  name: `toy${family}`,
  aliases: [],
  family,
  source: 'brute force',
  field: { kind: 'prime', p: hex(P) },
  order: hex(order),
  cofactor,
  generator: pointRow(generator),
});

function cubicRow(family, cofactor, ...coefficients) {
  const [a2, a4, a6] = coefficients;
  const cubic = new Cubic(f, a2, a4, a6);
  const points = pointsOf((x) => f.add(f.mul(x, x, f.add(x, a2)), f.mul(a4, x), a6));
  const order = (points.length + 1) / cofactor;
  if (!isPrime(order)) {
    return undefined;
  }
  const generator = points.map((point) => cubic.multiply(BigInt(cofactor), point)).find(Boolean);
  const row = {
    ...baseRow(family, order, cofactor, generator),
    cubic: { a2: hex(a2), a4: hex(a4), a6: hex(a6) },
  };
  return { row, cubic, points };
}

/** b is a square, so that there are points with x = 0, as on the NIST curves. */
function weierstrass(root) {
  const found = cubicRow('weierstrass', 1, f.zero, f.of(-3), f.of(root * root));
  return found && { ...found.row, hash: 'sha256' };
}

function line(family, cofactor, a2, a4, extras) {
  const found = cubicRow(family, cofactor, a2, a4, f.zero);
  if (found === undefined) {
    return undefined;
  }
  const twistPoints = 2 * P + 1 - found.points.length;
  const twistOrder = range(twistPoints).findLast(
    (factor) => twistPoints % factor === 0 && isPrime(factor),
  );
  const torsion = found.points.filter(
    (point) => found.cubic.multiply(BigInt(cofactor), point) === null,
  );
  const elligator = {
    z: hex(P - 1),
    format: 'masked',
    length: 2,
    torsion: [null, ...torsion.map(pointRow)],
  };
  return {
    ...found.row,
    ...extras,
    clear: twistPoints / twistOrder / (family === 'kummer' ? 2 : 1),
    twistOrder: hex(twistOrder),
    twistCofactor: twistPoints / twistOrder,
    scalarBits: 4,
    elligator,
  };
}

const montgomery = (a) => line('montgomery', 4, f.of(a), f.one);

function kummer(a2) {
  const mu = f.div(f.of(a2 * a2), f.of(a2 * a2 - 1));
  return line('kummer', 8, f.negate(f.add(mu, f.one)), mu, { kummer: { a2, b2: 1 } });
}

/** As on the NUMS curves, d is a square, so two points of order 4 lie at infinity. */
function edwards(root) {
  const d = f.of(root * root);
  const points = pointsOf((x) => {
    const below = f.sub(f.one, f.mul(d, x, x));
    return f.equals(below, f.zero) ? undefined : f.div(f.add(f.one, f.mul(x, x)), below);
  });
  const order = (points.length + 2) / 4;
  const generator = new Edwards(f, d).multiply(4n, points.at(-1));
  return isPrime(order)
    ? { ...baseRow('edwards', order, 4, generator), d: hex(d), clear: 4, scalarBits: 5 }
    : undefined;
}

/** For each family, its candidates in turn. The generator may refuse some. */
export const toyFamilies = Object.entries({ weierstrass, edwards, montgomery, kummer }).map(
  ([family, make]) => ({
    family,
    *candidates() {
      for (let parameter = 3; parameter < P - 3; parameter++) {
        yield* [make(parameter)].filter(Boolean);
      }
    },
  }),
);
