import { curveNames, getCurve } from 'xline';
import table from '../../native/params/curves.json' with { type: 'json' };

/** The rows of the curves in this build. XLINE_CURVES can narrow a build. */
export const rows = table.filter((row) => curveNames.includes(row.name));

export const rowsOf = (...families) => rows.filter((row) => families.includes(row.family));

export const rowNamed = (name) => table.find((row) => row.name === name);

/** The curve on the engine and kernel that this test project selects. */
export const curveNamed = (name) => getCurve(name, { minSecurityLevel: 0 });

export const errorWithCode = (code) => ({ name: 'XlineError', code });

/** What a call throws, or undefined. */
export function thrownBy(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  return undefined;
}
