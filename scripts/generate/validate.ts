// Checks that the families share. Each family adds those of its own formulas.
import { checkPrimeSync } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Group } from './math/curves.ts';
import { abs } from './math/integers.ts';
import { check, fieldOf, type Row } from './rows.ts';

export function checkPrime(row: Row, value: bigint, what: string): void {
  // A row is a typo at worst, not an attack, so a few rounds are enough.
  check(row, checkPrimeSync(value, { checks: 4 }), `${what} is not prime`);
}

/** Checks the prime, and returns the number of elements. */
export function checkField(row: Row): bigint {
  const { p, degree } = fieldOf(row);
  checkPrime(row, p, 'the modulus');
  check(
    row,
    p % 4n === 3n || (degree === 1 && p % 8n === 5n),
    'no square root method fits this prime',
  );
  return p ** BigInt(degree);
}

/** With n prime and [n]G the identity, Hasse's bound leaves one possible number of points. */
export function checkGroup<P>(
  row: Row,
  group: Group<P> & { contains(p: NonNullable<P>): boolean },
  generator: NonNullable<P>,
  fieldSize: bigint,
): void {
  const order = BigInt(row.order);
  checkPrime(row, order, 'the order');
  check(row, group.contains(generator), 'the generator is not on the curve');
  check(row, !isDeepStrictEqual(generator, group.identity), 'the generator is the identity');
  check(
    row,
    isDeepStrictEqual(group.multiply(order, generator), group.identity),
    'the generator does not have the stated order',
  );
  const trace = abs(fieldSize + 1n - order * BigInt(row.cofactor));
  check(row, trace * trace <= 4n * fieldSize, "order times cofactor breaks Hasse's bound");
}
