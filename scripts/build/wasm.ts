// Builds one glue-free module for each curve, and one for the lab. The same pinned tools give the same bytes anywhere.
import { mkdirSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { Plan } from '../generate/families/family.ts';
import { coreSources, instancePath, wasmRegistryPath } from '../generate/generate.ts';
import { CORE_FLAGS, type Compiler, compile, compileAll, WARNINGS } from './compile.ts';
import { fromRoot } from './files.ts';
import { inParallel, run } from './processes.ts';

const TOOLS = fromRoot('.tools/emscripten/bin');
const env = { PATH: `${TOOLS}${delimiter}${process.env.PATH}` };

const emcc = (level: string): Compiler => ({
  program: `${TOOLS}/emcc`,
  flags: [...CORE_FLAGS, ...WARNINGS, level, '-msimd128'],
  env,
});

/** Field and model code is built for speed, and the rest for size. */
export const INSTANCE_COMPILER: Compiler = emcc('-O2');
const CORE_COMPILER = emcc('-Os');

/** The stack comes first, so that an overflow traps. A combined check of EdDSA goes deepest. */
const LINK_FLAGS = [
  '--no-entry',
  '--stack-first',
  '-z',
  'stack-size=196608',
  '--strip-all',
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
  await run(`${TOOLS}/wasm-opt`, ['-O3', ...FEATURES, output, '-o', output], env);
}

export const compileWasmCore = (): Promise<string[]> =>
  compileAll(
    CORE_COMPILER,
    coreSources().filter((source) => !source.endsWith('dispatch.c')),
  );

export async function buildWasm(plans: Plan[], folder = 'wasm/modules'): Promise<void> {
  mkdirSync(fromRoot(folder), { recursive: true });
  const core = [await compile(CORE_COMPILER, 'wasm/entry.c'), ...(await compileWasmCore())];
  const instances = await compileAll(
    INSTANCE_COMPILER,
    plans.map((plan) => instancePath(plan, 'simd128')),
  );
  const modules = plans.map(({ row }, index) => ({ name: row.name, objects: [instances[index]] }));
  await inParallel([{ name: 'lab', objects: instances }, ...modules], async ({ name, objects }) => {
    const registry = await compile(CORE_COMPILER, wasmRegistryPath(name));
    await linkWasm([...core, registry, ...objects], `${folder}/${name}.wasm`);
  });
}
