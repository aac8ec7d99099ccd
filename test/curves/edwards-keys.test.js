// isValidPublicKey works on y alone, and a verifier on the whole point. They must agree.
import { expect, test } from 'vitest';
import { bitLength, powerOfTwo, range } from '../../scripts/generate/math/integers.ts';
import { fieldOf } from '../../scripts/generate/rows.ts';
import { toLittleEndian } from '../support/bytes.js';
import { curveNamed, rowsOf } from '../support/curves.js';
import { seeded } from '../support/random.js';

/** The y of the points of order up to 8, and where x is infinite. */
function smallOrderYs(f, d) {
  const roots = (square) => [f.sqrt(square) ?? []].flatMap((y) => y.flatMap((v) => [v, f.p - v]));
  const over = (value) => f.div(f.of(value), d);
  // Order 8 doubles to y = 0, so d y^4 + 2 y^2 = 1.
  const ofOrderEight = roots(f.add(f.one, d)).flatMap((root) => roots(over(root - 1n)));
  return [0n, 1n, f.p - 1n, ...roots(over(-1n)), ...ofOrderEight];
}

function makesVerifier(curve, key) {
  try {
    return curve.createVerifier(key) !== undefined;
  } catch (error) {
    expect(error.code).toBe('INVALID_PUBLIC_KEY');
    return false;
  }
}

test.each(rowsOf('edwards').map((row) => [row.name, row]))('%s', (name, row) => {
  const curve = curveNamed(name);
  const f = fieldOf(row);
  const random = seeded(`${name} keys`);
  const length = curve.lengths.publicKey;
  const signBit = powerOfTwo(8 * length - 1);
  const verdicts = (ys) =>
    ys
      .flatMap((y) => [y, y | signBit])
      .map((value) => {
        const key = toLittleEndian(value, length);
        const isValid = curve.isValidPublicKey(key);
        expect(isValid, `${value}`).toBe(makesVerifier(curve, key));
        return isValid;
      });

  const unreduced = [...range(8).map((i) => f.p + BigInt(i)), powerOfTwo(bitLength(f.p)) - 1n];
  const refused = [...smallOrderYs(f, f.of(row.d)), ...unreduced.filter((y) => y < signBit)];
  expect(verdicts(refused)).not.toContain(true);
  const ordinary = range(32).map((i) => (i < 8 ? BigInt(i + 2) : random.below(f.p)));
  expect(new Set(verdicts(ordinary))).toEqual(new Set([true, false]));
});
