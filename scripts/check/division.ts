// Division takes a time that depends on its operands, and Valgrind does not report it.
import { inParallel } from '../build/processes.ts';
import { disassemble } from './programs.ts';

const DIVISION =
  /\s(i?div[bwlq]?|v?div[ps][sd]|i(32|64)\.(div|rem)_[su]|f(32|64|64x2)\.div|.*__u?(div|mod)ti3.*)(\s|$)/;

/** Functions that divide, and why that is harmless. */
const PUBLIC_DIVISIONS: Record<string, string> = {
  fp4_prepare_multiplier: 'inverts the constant weights of limbs',
};

async function dividingFunctions(object: string): Promise<string[]> {
  const listing = await disassemble(object);
  return listing
    .split(/\n(?=[0-9a-f]+ <)/)
    .filter((body) => body.split('\n').some((line) => DIVISION.test(line)))
    .map((body) => body.match(/<(\w+)/)?.[1] ?? body);
}

/** Throws if any function divides, other than those listed above and those for public data. */
export async function scanForDivision(objects: string[]): Promise<void> {
  const found = await inParallel(objects, async (object) =>
    (await dividingFunctions(object))
      .filter((name) => !(name in PUBLIC_DIVISIONS) && !name.endsWith('_vartime'))
      .map((name) => `${name} in ${object}`),
  );
  if (found.flat().length > 0) {
    throw new Error(`division in:\n${found.flat().join('\n')}`);
  }
}
