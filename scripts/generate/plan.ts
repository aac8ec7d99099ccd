import { planBinary } from './families/binary.ts';
import { planEdwards } from './families/edwards.ts';
import type { Plan } from './families/family.ts';
import { planGlv } from './families/glv.ts';
import { planLine } from './families/ladder-line.ts';
import { planQCurve } from './families/q-curve.ts';
import { planWeierstrass } from './families/weierstrass.ts';
import { check, type Row } from './rows.ts';

const FAMILIES: Record<Row['family'], (row: Row) => Plan> = {
  montgomery: (row) => (row.field.kind === 'quadratic' ? planQCurve(row) : planLine(row)),
  glv: planGlv,
  binary: planBinary,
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
