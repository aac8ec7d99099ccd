import { defines } from '../emit/c.ts';
import type { FieldCode } from '../fields.ts';
import type { Affine, Edwards } from '../math/curves.ts';

/** The constants of native/model/edwards/law.h. */
export function edwardsLawConstants(
  code: FieldCode,
  { field: f, d }: Edwards,
  { x, y }: Affine,
): string[] {
  return defines({
    EDWARDS_IDENTITY: code.lanes([f.one, f.zero, f.one, f.zero]),
    EDWARDS_GENERATOR: code.lanes([y, x, f.one, f.mul(x, y)]),
    EDWARDS_ADDEND_FACTORS: code.lanes([f.one, f.one, f.one, f.add(d, d)]),
  });
}
