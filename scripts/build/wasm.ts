// Builds one glue-free module for each curve, and one for the lab. The same pinned tools give the same bytes anywhere.
import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { Plan } from '../generate/families/family.ts';
import { coreSources, instancePath, wasmRegistryPath } from '../generate/generate.ts';
import { loadRows } from '../generate/rows.ts';
import { CORE_FLAGS, type Compiler, compile, compileAll, WARNINGS } from './compile.ts';
import { fromRoot } from './files.ts';
import { inParallel, run } from './processes.ts';

const TOOLS = fromRoot('.tools/emscripten/bin');
const env = { PATH: `${TOOLS}${delimiter}${process.env.PATH}` };

const emcc = (...flags: string[]): Compiler => ({
  program: `${TOOLS}/emcc`,
  flags: [...CORE_FLAGS, ...WARNINGS, ...flags, '-msimd128'],
  env,
});

/** See wasm/memory.c. */
const NO_BULK_MEMORY = ['-mno-bulk-memory', '-mno-bulk-memory-opt'];

/**
 * The hot code is unrolled and inlined by hand, so -O2 is no faster. -Oz takes minutes. The
 * vectoriser would load in pairs the words that were just stored singly, which stalls.
 */
export const WASM_COMPILER: Compiler = emcc('-Os', '-fno-slp-vectorize', ...NO_BULK_MEMORY);

/** The stack comes first, so that an overflow traps. A combined check of EdDSA goes deepest. */
const LINK_FLAGS = [
  '--no-entry',
  '--stack-first',
  '-z',
  'stack-size=196608',
  '--no-growable-memory',
];
const FEATURES = [
  '--enable-simd',
  '--enable-bulk-memory',
  '--enable-sign-ext',
  '--enable-nontrapping-float-to-int',
];

export async function linkWasm(objects: string[], output: string): Promise<void> {
  await run(`${TOOLS}/wasm-ld`, [...LINK_FLAGS, ...objects, '-o', output], env);
  await run(
    `${TOOLS}/wasm-opt`,
    [
      '--no-inline=xl_declassify',
      '-O3',
      '--strip-debug',
      '--strip-producers',
      '--strip-target-features',
      ...FEATURES,
      output,
      '-o',
      output,
    ],
    env,
  );
  // The linker marks its output executable, which git would see as a change.
  chmodSync(fromRoot(output), 0o644);
}

export async function compileWasmCore(): Promise<string[]> {
  const sources = coreSources().filter((source) => !source.endsWith('dispatch.c'));
  return [
    await compile(emcc('-Os'), 'wasm/memory.c'),
    ...(await compileAll(WASM_COMPILER, ['wasm/entry.c', ...sources])),
  ];
}

export async function buildWasm(plans: Plan[]): Promise<void> {
  const core = await compileWasmCore();
  const instances = await compileAll(
    WASM_COMPILER,
    plans.map((plan) => instancePath(plan, 'simd128')),
  );
  const modules = plans.map(({ row }, index) => ({ name: row.name, objects: [instances[index]] }));
  // A narrowed build must not replace the lab's module, which holds every curve.
  const lab = plans.length === loadRows().length ? [{ name: 'lab', objects: instances }] : [];
  await inParallel([...lab, ...modules], async ({ name, objects }) => {
    const registry = await compile(WASM_COMPILER, wasmRegistryPath(name));
    await linkWasm([...core, registry, ...objects], `wasm/modules/${name}.wasm`);
  });
}
