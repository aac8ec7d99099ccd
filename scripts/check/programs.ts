// Builds of the core for the checks, and the programs of test/native that run on them.
import { mkdirSync } from 'node:fs';
import { CORE_FLAGS, type Compiler, compileAll, WARNINGS } from '../build/compile.ts';
import { fromRoot, writeIfChanged } from '../build/files.ts';
import { run } from '../build/processes.ts';
import { compiledKernels, type InstanceKernel, nativeKernels } from '../generate/dispatch.ts';
import { registrySource } from '../generate/emit/registry.ts';
import type { Plan } from '../generate/families/family.ts';
import { coreSources, instancePath } from '../generate/generate.ts';

export const CLANG = 'clang-22';
const OBJDUMP = '.tools/emscripten/bin/llvm-objdump';

/** A short curve of each family and kind of prime: the quick checks' stand-in for all. */
const SAMPLE_CURVES = [
  'x25519',
  'kl2519',
  'ed25519',
  'm256mont',
  'p256',
  'w255mers',
  'chs127',
  'glv127j0',
  'glv127d7',
  'b233',
];

export const sampleOf = (plans: Plan[], names = SAMPLE_CURVES): Plan[] =>
  plans.filter(({ row }) => names.includes(row.name));

/** Valgrind 3.19 reads only DWARF 4, and cannot run IFMA or the 256-bit carry-less product. */
export const compilerFor = (program: string, ...flags: string[]): Compiler => ({
  program,
  flags: [...CORE_FLAGS, ...WARNINGS, '-gdwarf-4', '-DXL_EMULATE_NEWER_X86', ...flags],
});

export type KernelChoice = (plan: Plan) => InstanceKernel[];

const everyKernel: KernelChoice = (plan) => nativeKernels(plan.row);

export const portableOnly: KernelChoice = () => ['portable'];

/** The C files of a core that holds only these instances. */
export function sourcesFor(label: string, plans: Plan[], kernelsOf = everyKernel): string[] {
  const registry = `.cache/registries/${label}.c`;
  writeIfChanged(registry, registrySource(plans, kernelsOf, { api: true, lab: true }));
  return [
    ...coreSources(),
    registry,
    ...plans.flatMap((plan) =>
      compiledKernels(kernelsOf(plan)).map((kernel) => instancePath(plan, kernel)),
    ),
  ];
}

export async function link(name: string, linker: string, inputs: string[]): Promise<string> {
  const program = fromRoot('.cache/programs', name);
  mkdirSync(fromRoot('.cache/programs'), { recursive: true });
  await run(linker, [...inputs, '-pthread', '-lm', '-Wl,-z,now', '-o', program]);
  return program;
}

export const disassemble = (file: string): Promise<string> =>
  run(OBJDUMP, ['--disassemble', '--reloc', '--no-show-raw-insn', file]);

/** The replay program, on a core's objects less the one that it replaces. */
export async function linkReplay(
  name: string,
  objects: string[],
  compiler = compilerFor('gcc'),
  flags: string[] = [],
): Promise<string> {
  const driver = await compileAll(compiler, [
    'test/native/replay/main.c',
    'test/native/replay/native.c',
  ]);
  return link(name, compiler.program, [
    ...flags,
    ...driver,
    ...objects.filter((object) => !object.includes('declassify')),
  ]);
}

/** The replay program's arguments for each instance. */
export const replayJobs = (
  plans: Plan[],
  transcriptOf: (plan: Plan) => string,
  kernelsOf = everyKernel,
): string[][] =>
  plans.flatMap((plan) => {
    const transcript = transcriptOf(plan);
    return kernelsOf(plan).map((kernel) => [transcript, plan.row.name, kernel]);
  });

/** A check that cannot fail is worthless, so each one must also catch a planted fault. */
export async function mustFail(
  what: string,
  attempt: Promise<unknown>,
  symptom: RegExp,
): Promise<void> {
  const error = await attempt.then(
    () => undefined,
    (failure: unknown) => failure,
  );
  if (!symptom.test(`${error}`)) {
    throw new Error(`${what} was not caught: ${error ?? 'the check passed'}`);
  }
  console.log(`caught: ${what}`);
}
