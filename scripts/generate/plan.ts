import { planEdwards } from './families/edwards.ts';
import type { Plan } from './families/family.ts';
import { planLine } from './families/line.ts';
import { planWeierstrass } from './families/weierstrass.ts';
import { check, type Row } from './rows.ts';

const FAMILIES: Partial<Record<Row['family'], (row: Row) => Plan>> = {
  montgomery: planLine,
  kummer: planLine,
  edwards: planEdwards,
  weierstrass: planWeierstrass,
};

/** Validates a row and derives its implementation. Throws if the row is wrong or unsafe. */
export function plan(row: Row): Plan {
  const planFamily = FAMILIES[row.family];
  check(row, planFamily !== undefined, `there is no family "${row.family}"`);
  return planFamily(row);
}
