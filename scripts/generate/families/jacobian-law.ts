import { braces, defines } from '../emit/c.ts';
import type { FieldCode } from '../fields.ts';
import type { Affine } from '../math/curves.ts';
import type { Field } from '../math/field.ts';

/** The constants of native/model/weierstrass/jacobian.h and lane_windows.h. */
export function jacobianConstants(code: FieldCode, { one }: Field, { x, y }: Affine): string[] {
  return defines({
    WEIERSTRASS_GENERATOR: braces([x, y, one].map(code.element)),
    WEIERSTRASS_ONES: code.lanes([one, one, one, one]),
  });
}
