import { toBigEndian } from '../support/bytes.js';
import { edwardsReference } from './edwards.js';
import { lineReference } from './line.js';
import { weierstrassReference } from './weierstrass.js';

const BY_FAMILY = { edwards: edwardsReference, weierstrass: weierstrassReference };

/** For every family but the binary one, which has binary.js. */
export const referenceFor = (row) => (BY_FAMILY[row.family] ?? lineReference)(row);

/** A seeded secret key. Only SEC 1 rows have a hash. */
export const secretKeyFor = (row, length, random) =>
  row.hash ? toBigEndian(1n + random.below(BigInt(row.order) - 1n), length) : random.bytes(length);
