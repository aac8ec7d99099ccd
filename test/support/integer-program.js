// Small programs of test/native that run a part of native/integer on their standard input.
import { mkdirSync } from 'node:fs';
import { CORE_FLAGS } from '../../scripts/build/compile.ts';
import { fromRoot } from '../../scripts/build/files.ts';
import { run } from '../../scripts/build/processes.ts';
import { concat, toLittleEndian } from './bytes.js';

export const INT_BYTES = 80;

/** Returns the path of the executable. */
export async function buildIntegerProgram(name, parts) {
  const library = parts.map((part) => `native/integer/${part}.c`);
  const executable = fromRoot('.cache/programs', name);
  mkdirSync(fromRoot('.cache/programs'), { recursive: true });
  const sources = [`test/native/${name}.c`, ...library];
  await run(process.env.CC ?? 'cc', [...CORE_FLAGS, ...sources, '-o', executable]);
  return executable;
}

export const encodeIntegers = (values) =>
  concat(...values.map((value) => toLittleEndian(value, INT_BYTES)));
