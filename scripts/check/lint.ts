// Biome, tsc, clang-format and clang-tidy, with warnings as errors. `.ci/tools` installs them.
import { existsSync, readdirSync } from 'node:fs';
import { CORE_FLAGS, WARNINGS } from '../build/compile.ts';
import { fromRoot } from '../build/files.ts';
import { inParallel, run } from '../build/processes.ts';
import { compiledKernels, nativeKernels } from '../generate/dispatch.ts';
import { generate, instancePath } from '../generate/generate.ts';
import { sampleOf } from './programs.ts';

const LLVM = '.tools/python/bin';
const WASM = [
  '--target=wasm32-unknown-emscripten',
  '-msimd128',
  '-isystem',
  '.tools/emscripten/lib/emscripten-4.0.9/cache/sysroot/include',
];
const GLUE = [
  '-std=c++23',
  '-DNAPI_DISABLE_CPP_EXCEPTIONS',
  '-Inative',
  '-isystem',
  'node_modules/node-addon-api',
  '-isystem',
  'node_modules/node-api-headers/include',
];

const plans = generate();
const tracked = (await run('git', ['ls-files', '*.c', '*.cc', '*.h'])).trim().split('\n');

/** Headers are checked through the units that include them: one for each family and kernel. */
const instances = sampleOf(plans, [
  'kl2519',
  'm256mont',
  'ed25519',
  'p256',
  'chs127',
  'glv127j0',
  'glv127d7',
  'b163',
]).flatMap((plan) =>
  [
    ...compiledKernels(nativeKernels(plan.row)).filter(
      (kernel, rank) => rank === 0 || kernel === 'avx2',
    ),
    'simd128' as const,
  ].map((kernel) => instancePath(plan, kernel)),
);

/** Test headers are included by units that the tests write, so these exist after `npm test`. */
const testUnits = ['.cache/toys', '.cache/probes'].flatMap((folder) =>
  (existsSync(fromRoot(folder)) ? readdirSync(fromRoot(folder)) : [])
    .filter((name) => /^(edwards|x25519_portable)\.c$/.test(name))
    .map((name) => `${folder}/${name}`),
);

function flagsFor(source: string): string[] {
  if (source.endsWith('.cc')) {
    return GLUE;
  }
  const curve = source.endsWith('glv-scalars.c') ? 'glv127j0' : 'b163';
  const instance = `-DINSTANCE="generated/instances/${curve}_portable.c"`;
  return [
    ...CORE_FLAGS,
    ...WARNINGS,
    instance,
    '-DREACH=2',
    ...(/^wasm\/|simd128/.test(source) ? WASM : []),
  ];
}

/** It includes a header that wasm2c writes during the taint check. */
const NEEDS_GENERATED_HEADER = /replay\/wasm\.c/;
const units = [
  ...tracked.filter((file) => !file.endsWith('.h') && !NEEDS_GENERATED_HEADER.test(file)),
  ...instances,
  ...testUnits,
];

const commands: string[][] = [
  ['.ci/node_modules/.bin/biome', 'ci', '--error-on-warnings', '.'],
  ['node_modules/.bin/tsc'],
  [`${LLVM}/clang-format`, '--dry-run', '--Werror', ...tracked],
  ...units.map((unit) => [`${LLVM}/clang-tidy`, '--quiet', unit, '--', ...flagsFor(unit)]),
];

const failures = await inParallel(commands, ([program, ...args]) =>
  run(program, args).then(
    () => '',
    (error) => `${error.message}\n${error.stdout}`,
  ),
);
console.log(
  failures.join('') || `lint: Biome, tsc, clang-format, and clang-tidy on ${units.length} units`,
);
process.exitCode = failures.join('') ? 1 : 0;
