// A finished wasm module as a native program, through wasm2c, so that Valgrind can follow secrets.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fromRoot } from '../build/files.ts';
import { run } from '../build/processes.ts';
import { link } from './programs.ts';

const WABT = fromRoot('.tools/wabt');
const RUNTIME = `${WABT}/share/wabt/wasm2c`;

/** At -O0 a wasm `select` becomes a branch, which Valgrind sees. Without AVX2, swizzles look like leaks. */
const FLAGS = [
  '-O0',
  '-mavx2',
  '-w',
  '-DWASM_RT_USE_MMAP=0',
  '-DWASM_RT_MEMCHECK_BOUNDS_CHECK=1',
  '-Inative',
  `-I${WABT}/include`,
  `-I${RUNTIME}`,
];

/** Makes the module's `declassify` tell Valgrind, as the native check's own version does. */
function withDeclassification(source: string): string {
  const opening = /(u32 w2c_xline_declassify_0\([^)]*\) \{)/;
  if (!opening.test(source)) {
    throw new Error('the module has no declassify function');
  }
  return source.replace(
    opening,
    '$1 void make_public(void *, size_t); make_public(&var_p0, sizeof var_p0);',
  );
}

export async function wasmReplay(label: string, module: string): Promise<string> {
  const folder = fromRoot('.cache/wasm2c', label);
  const source = `${folder}/module.c`;
  mkdirSync(folder, { recursive: true });
  await run(`${WABT}/bin/wasm2c`, ['-n', 'xline', module, '-o', source]);
  writeFileSync(source, withDeclassification(readFileSync(source, 'utf8')));
  const sources = [
    'test/native/replay/main.c',
    'test/native/replay/wasm.c',
    source,
    `${RUNTIME}/wasm-rt-impl.c`,
    `${RUNTIME}/wasm-rt-mem-impl.c`,
  ];
  return link(`wasm-${label}`, 'gcc', [...FLAGS, `-I${folder}`, ...sources]);
}
