// Constant time: Valgrind follows each secret and reports any branch or address that depends on it.
// Native builds also go through division.ts and stack.ts.
// Usage: node scripts/check/taint.ts [--all] [addon] [steps] [compilers] [wasm]. The tree must be built.
//
//   addon      the addon's own object files, less those of `ifma`: every curve on its widest kernel
//              and a sample on the others, or with --all every instance
//   steps      without Valgrind, the addon's fastest kernels as this processor runs them: a sample,
//              or with --all every curve
//   compilers  a sample from the release's Clang, or with --all everything from it, GCC and Clang.
//              Here `ifma` has its products emulated
//   wasm       the committed modules: a sample, or with --all every one and the lab's
import { type Compiler, compile, compileAll } from '../build/compile.ts';
import { inParallel, run } from '../build/processes.ts';
import { compileWasmCore, linkWasm, WASM_COMPILER } from '../build/wasm.ts';
import type { InstanceKernel } from '../generate/dispatch.ts';
import type { Plan } from '../generate/families/family.ts';
import { generate, instancePath, nativeSources, wasmRegistryPath } from '../generate/generate.ts';
import { labInstanceOf } from '../generate/rows.ts';
import { targetNamed } from '../release/targets.ts';
import { installZig, releaseCompiler } from '../release/zig.ts';
import { hasIfma } from './cpu.ts';
import { scanForDivision } from './division.ts';
import {
  CLANG,
  compilerFor,
  type KernelChoice,
  linkReplay,
  mustFail,
  portableOnly,
  replayJobs,
  sampleOf,
  sourcesFor,
} from './programs.ts';
import { checkStack, checkWipes } from './stack.ts';
import { steppedReplay } from './stepping.ts';
import { wasmReplay } from './taint-wasm.ts';
import {
  type Call,
  nativeCurve,
  recordApi,
  recordBundle,
  recordLab,
  recordShort,
  writeTranscript,
} from './transcript.ts';

const PLANT = ['-include', 'test/native/replay/planted_leak.h'];
const LEAK = /uninitialised value/;
const INSTANCES_PER_PROCESS = 6;

const words = process.argv.slice(2);
const isFull = words.includes('--all');
const plans = generate();

const valgrind = (program: string, jobs: string[][]): Promise<string> =>
  run('valgrind', [
    '--quiet',
    '--error-exitcode=9',
    '--exit-on-first-error=yes',
    program,
    'taint',
    ...jobs.flat(),
  ]);

const secretsOf = ({ row }: Plan): string =>
  writeTranscript(`secret-${row.name}`, [
    ...recordApi(row.name, false),
    ...recordLab(row.name, false),
  ]);

/** Runs Valgrind on `jobs`, and the stack check on `stackJobs`. */
async function checkObjects(
  label: string,
  objects: string[],
  jobs: string[][],
  stackJobs = jobs,
): Promise<void> {
  const program = await linkReplay(label, objects);
  const groups = Array.from(
    { length: Math.ceil(jobs.length / INSTANCES_PER_PROCESS) },
    (_, index) => jobs.slice(index * INSTANCES_PER_PROCESS, (index + 1) * INSTANCES_PER_PROCESS),
  );
  await inParallel(groups, (group) => valgrind(program, group));
  await scanForDivision(objects);
  await checkStack(program, stackJobs);
  console.log(
    `${label}: no secret branch, address, division or stack residue in ${jobs.length} instances`,
  );
}

const addonObject = (source: string): string =>
  `build/Release/obj.target/xline/${source.replace(/\.c$/, '.o')}`;

/** A core of the portable kl2519, with a leak planted in it. */
async function plantedCore(
  transcriptOf: (plan: Plan) => string,
): Promise<{ leaky: string[]; jobs: string[][] }> {
  const victims = sampleOf(plans, ['kl2519']);
  const sources = sourcesFor('planted', victims, portableOnly);
  return {
    leaky: await compileAll(compilerFor('gcc', ...PLANT), sources),
    jobs: replayJobs(victims, transcriptOf, portableOnly),
  };
}

async function checkAddon(): Promise<void> {
  const objects = await inParallel(nativeSources(plans), async (source) =>
    source.includes('vpclmul') ? compile(compilerFor('gcc'), source) : addonObject(source),
  );
  const all = replayJobs(plans, secretsOf);
  const withoutIfma = all.filter(([, , kernel]) => kernel !== 'ifma');
  const runnable = hasIfma ? all : withoutIfma;
  const sampled = sampleOf(plans).map(({ row }) => row.name);
  const followed = withoutIfma.filter(
    ([, curve, kernel]) =>
      isFull || sampled.includes(curve) || kernel === 'avx2' || kernel === 'vpclmul',
  );
  await checkObjects('addon', objects, followed, runnable);

  const { leaky, jobs } = await plantedCore(secretsOf);
  await mustFail('a planted secret index', valgrind(await linkReplay('leaky', leaky), jobs), LEAK);
  await mustFail('a planted division', scanForDivision(leaky), /planted_lookup/);
  await checkWipes(objects, runnable, jobs);
}

async function checkSteps(): Promise<void> {
  const chosen = isFull ? plans : sampleOf(plans, ['x25519', 'p256', 'b163']);
  const fastest: KernelChoice = ({ row }) => [
    nativeCurve(row.name).backend.kernel as InstanceKernel,
  ];
  const transcriptOf = ({ row }: Plan): string =>
    writeTranscript(`steps-${row.name}`, [...recordShort(row.name), ...recordBundle(row.name)]);
  const objects = await inParallel(sourcesFor('steps', chosen, fastest), async (source) =>
    source.startsWith('native/') ? addonObject(source) : compile(compilerFor('gcc'), source),
  );
  const step = await steppedReplay('addon', objects);
  const jobs = replayJobs(chosen, transcriptOf, fastest);
  await inParallel(jobs, (job) => step([job]));
  const kernels = new Set(jobs.map(([, , kernel]) => kernel));
  console.log(`steps: inverted secrets run alike in ${jobs.length} instances of ${[...kernels]}`);

  const planted = await plantedCore(transcriptOf);
  const stepLeaky = await steppedReplay('leaky', planted.leaky);
  await mustFail(
    'a planted secret index, by stepping',
    stepLeaky(planted.jobs),
    /follows the secret/,
  );
}

/** Picks the compiler for a source file. */
type Build = (source: string) => Compiler;

const release: Build = (source) => {
  const compiler = releaseCompiler(targetNamed('linux-x64'), source.includes('/instances/'));
  return /vpclmul|ifma/.test(source)
    ? { ...compiler, flags: [...compiler.flags, '-DXL_EMULATE_NEWER_X86'] }
    : compiler;
};

async function checkCompilers(): Promise<void> {
  await installZig();
  const builds = new Map([['release', release]]);
  for (const program of isFull ? ['gcc', CLANG] : []) {
    for (const level of ['-O2', '-O3', '-Os']) {
      // GCC's -O3 has false alarms about loops that it peels past their count.
      const excused = program === 'gcc' && level === '-O3' ? ['-Wno-error=stringop-overflow'] : [];
      builds.set(`${program}${level}`, () => compilerFor(program, level, ...excused));
    }
  }
  const chosen = isFull ? plans : sampleOf(plans);
  const sources = sourcesFor(isFull ? 'all' : 'sample', chosen);
  for (const [label, build] of builds) {
    await checkObjects(
      label,
      await inParallel(sources, (source) => compile(build(source), source)),
      replayJobs(chosen, secretsOf),
    );
  }
}

async function checkWasm(): Promise<void> {
  const chosen = isFull
    ? plans
    : sampleOf(plans, ['x25519', 'kl2519', 'ed25519', 'p256', 'chs127', 'b163']);
  // Every operation of these two would take Valgrind most of a minute.
  const callsOf = (name: string): Call[] =>
    !isFull && ['p256', 'b163'].includes(name) ? recordShort(name) : recordApi(name, false);
  const jobOf = ({ row }: Plan): string[] => [
    writeTranscript(`wasm-${row.name}`, callsOf(row.name)),
    row.name,
    '0',
  ];
  await inParallel(chosen, async (plan) =>
    valgrind(await wasmReplay(plan.row.name, `wasm/modules/${plan.row.name}.wasm`), [jobOf(plan)]),
  );
  if (isFull) {
    const lab = await wasmReplay('lab', 'wasm/modules/lab.wasm');
    await inParallel(plans, ({ row: { name } }) =>
      valgrind(lab, [
        [writeTranscript(`lab-${name}`, recordLab(name, false)), name, `${labInstanceOf(name)}`],
      ]),
    );
  }
  const core = await compileWasmCore();
  await scanForDivision([
    ...core,
    ...(await compileAll(
      WASM_COMPILER,
      plans.map((plan) => instancePath(plan, 'simd128')),
    )),
  ]);
  console.log(
    `wasm: no secret branch or address in ${chosen.length + Number(isFull)} modules, and no secret division in any`,
  );

  const [victim] = sampleOf(plans, ['x25519']);
  const planting = { ...WASM_COMPILER, flags: [...WASM_COMPILER.flags, ...PLANT] };
  const leaky = await compileAll(planting, [
    wasmRegistryPath(victim.row.name),
    instancePath(victim, 'simd128'),
  ]);
  await linkWasm([...core, ...leaky], '.cache/leaky.wasm');
  await mustFail(
    'a planted secret index in wasm',
    valgrind(await wasmReplay('leaky', '.cache/leaky.wasm'), [jobOf(victim)]),
    LEAK,
  );
  await mustFail('a planted division in wasm', scanForDivision(leaky), /planted_lookup/);
}

const PARTS = { addon: checkAddon, steps: checkSteps, compilers: checkCompilers, wasm: checkWasm };
const named = Object.entries(PARTS).filter(([name]) => words.includes(name));
for (const [, check] of named.length > 0 ? named : Object.entries(PARTS)) {
  await check();
}
