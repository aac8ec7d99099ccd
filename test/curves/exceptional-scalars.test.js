// The windows use an addition that fails on equal or opposite points, except in their last step.
// These scalars make that step exceptional: some for the generator's table, and some for a peer's.
// A ladder meets P again beside a small scalar, and ends on opposite points at half the order.
import { expect, test } from 'vitest';
import { bitLength, range } from '../../scripts/generate/math/integers.ts';
import { toBigEndian } from '../support/bytes.js';
import { rows } from '../support/curves.js';
import { onEveryKernel } from '../support/kernels.js';
import { isSec1 } from '../support/samples.js';

/** Scalars whose lower digits sum to the multiple that the top digit adds. */
function doublingAtTop(order, width) {
  const weight = 2n ** BigInt(width * (Math.ceil(bitLength(order) / width) - 1));
  return range(2 ** (width - 1))
    .map((index) => BigInt(2 * index + 1) * weight)
    .map((top) => ({ top, scalar: (2n * top) % order }))
    .filter(({ top, scalar }) => scalar > top - weight && scalar < top + weight)
    .map(({ scalar }) => scalar);
}

const sec1Rows = rows.filter(isSec1);

test('some orders have such scalars', () => {
  const found = sec1Rows.flatMap((row) => doublingAtTop(BigInt(row.order), 5));
  expect(found.length).toBeGreaterThan(0);
});

test.each(sec1Rows.map((row) => [row.name, BigInt(row.order)]))('%s', (name, order) => {
  const small = [
    1n,
    3n,
    order / 2n,
    order / 2n - 1n,
    ...range(16).map((index) => BigInt(4 * index + 2)),
  ];
  const scalars = [...small, ...doublingAtTop(order, 5), ...doublingAtTop(order, 6)];
  for (const curve of onEveryKernel(name)) {
    const keys = scalars
      .flatMap((scalar) => [scalar, order - scalar])
      .map((scalar) => toBigEndian(scalar, curve.lengths.secretKey));
    const generator = curve.getPublicKey(keys[0]);
    const expected = keys.map((key) => curve.getPublicKey(key).slice(1));
    expect(curve.batch.getSharedSecret(keys, new Array(keys.length).fill(generator))).toEqual(
      expected,
    );
    expect(keys.slice(0, 8).map((key) => curve.getSharedSecret(key, generator))).toEqual(
      expected.slice(0, 8),
    );
  }
});
