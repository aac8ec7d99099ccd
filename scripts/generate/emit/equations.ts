// The equations of the SEC 1 curves, with which `xline/keys` recovers a public key's y.

import { check, member, type Row } from '../rows.ts';
import { BANNER } from './c.ts';

/** y^2 + xy = x^3 + ax^2 + b over a polynomial, or y^2 = x^3 + ax + b over a prime. */
function equationOf(row: Row): unknown[] {
  if (row.family === 'binary') {
    const { exponents = [] } = row.field;
    check(row, exponents[0] % 2 === 1, 'the half-trace needs a field of odd degree');
    return [exponents.reduce((sum, exponent) => sum | (1n << BigInt(exponent)), 0n), 1, row.b];
  }
  const { a4, a6 } = member(row, 'cubic');
  check(row, BigInt(row.field.p ?? 0) % 4n === 3n, 'the square root needs p = 3 (mod 4)');
  return [row.field.p, a4, a6];
}

export function equationsSource(rows: Row[]): string {
  const entries = rows
    .filter(({ family }) => family === 'weierstrass' || family === 'binary')
    .map((row) => {
      const [modulus, a, b] = equationOf(row);
      return `  ${row.name}: { modulus: ${modulus}n, a: ${a}n, b: ${b}n },`;
    });
  const type = 'Record<string, { modulus: bigint; a: bigint; b: bigint }>';
  const lines = [BANNER, `export const equations: ${type} = {`, ...entries, '};', ''];
  return lines.join('\n');
}
