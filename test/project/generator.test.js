// The generator must refuse a wrong row, and a kernel that could overflow.
import { describe, expect, test } from 'vitest';
import { digitLanesLayout, provedDigits } from '../../scripts/generate/layout/digit-lanes.ts';
import { floatForm } from '../../scripts/generate/layout/float-form.ts';
import { floatLayout } from '../../scripts/generate/layout/float-lanes.ts';
import { foldLayout, montgomeryLayout } from '../../scripts/generate/layout/signed.ts';
import { plan } from '../../scripts/generate/plan.ts';
import { rowNamed } from '../support/curves.js';

const plus = (hex, amount) => `0x${(BigInt(hex) + amount).toString(16)}`;
const primeOf = (name) => BigInt(rowNamed(name).field.p);

describe('a row', () => {
  test.each([
    [
      'kl2519',
      (row) => ({ field: { ...row.field, p: plus(row.field.p, 4n) } }),
      /modulus is not prime/,
    ],
    ['p256', (row) => ({ order: plus(row.order, 2n) }), /order is not prime/],
    ['p256', () => ({ order: rowNamed('w256mers').order }), /stated order/],
    ['ed25519', (row) => ({ generator: { ...row.generator, y: '0x5' } }), /not on the curve/],
    ['ed256mers', () => ({ cofactor: 8 }), /Hasse/],
    ['x25519', () => ({ twistCofactor: 8 }), /2q \+ 2/],
    ['kl25519', () => ({ clear: 4 }), /kill every torsion point/],
    ['kl25519', () => ({ clear: 6 }), /the twist's torsion/],
    ['kl2519', () => ({ scalarBits: 249 }), /multiple of the order/],
    ['kl2519', () => ({ kummer: { a2: 81, b2: 21 } }), /Legendre/],
    ['x25519', (row) => ({ elligator: { ...row.elligator, z: '0x4' } }), /not be a square/],
    ['m256mers', () => ({ clear: undefined }), /needs "clear"/],
  ])('of %s is refused after change %#', (name, change, complaint) => {
    const row = rowNamed(name);
    expect(() => plan({ ...row, ...change(row) }).source('portable')).toThrow(complaint);
  });
});

const inDoubles = (name, limbs, shape) => floatLayout(floatForm(primeOf(name), limbs, shape));
const inDigits = (name, change) => provedDigits({ ...digitLanesLayout(primeOf(name)), ...change });

test.each([
  ['five limbs of doubles for 2^255 - 19', () => inDoubles('x25519', 5, 'late_fold')],
  ['an early fold of six doubles by 189', () => inDoubles('m256mers', 6, 'early_fold')],
  ['seven limbs of doubles for P-384', () => inDoubles('p384', 7, 'late_fold')],
  ['a late fold of eleven doubles for P-521', () => inDoubles('p521', 11, 'late_fold')],
  ['five limbs of doubles for P-256', () => inDoubles('p256', 5, 'montgomery')],
  ['five hybrid limbs for 2^266 - 3', () => foldLayout(primeOf('kl2663'), 5, 'hybrid')],
  ['four wide limbs for 2^255 - 19', () => foldLayout(primeOf('x25519'), 4, 'wide')],
  ['seven hybrid limbs for P-384', () => montgomeryLayout(primeOf('p384'), 7, 'hybrid')],
  ['digits of operands at magnitude 32', () => inDigits('chs127', { magnitude: 32n })],
  ['digits of 2^255 - 19 with no wrap', () => inDigits('x25519', { wrapsProducts: false })],
])('%s could overflow', (_, layout) => {
  expect(layout).toThrow(/could overflow/);
});

test('digits are refused for a prime with negative limbs', () => {
  expect(() => digitLanesLayout(primeOf('p384'))).toThrow(/negative limbs/);
});
