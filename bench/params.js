// The facts about a curve that the public API does not give.
import { readFileSync } from 'node:fs';

const ROWS = JSON.parse(
  readFileSync(new URL('../native/params/curves.json', import.meta.url), 'utf8'),
);

/** @param {string} name */
export const rowNamed = (name) => ROWS.find((row) => row.name === name);

/** The size of the curve's field. @param {string} name @returns {number} */
export function fieldBits(name) {
  const { kind, p, exponents } = rowNamed(name).field;
  if (kind === 'binary') {
    return exponents[0];
  }
  return BigInt(p).toString(2).length * (kind === 'quadratic' ? 2 : 1);
}
