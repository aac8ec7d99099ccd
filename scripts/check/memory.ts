// Memory safety and limb bounds: recorded calls under the sanitisers, libFuzzer, and a kernel that
// tracks magnitudes. Usage: node scripts/check/memory.ts [--all] [part...]. The tree must be built.
import { rmSync } from 'node:fs';
import { compileAll } from '../build/compile.ts';
import { fromRoot, writeIfChanged } from '../build/files.ts';
import { run } from '../build/processes.ts';
import { nativeKernels } from '../generate/dispatch.ts';
import type { Plan } from '../generate/families/family.ts';
import { generate } from '../generate/generate.ts';
import {
  CLANG,
  compilerFor,
  link,
  linkReplay,
  mustFail,
  portableOnly,
  replayJobs,
  sampleOf,
  sourcesFor,
} from './programs.ts';
import { type Call, recordApi, recordLab, writeTranscript } from './transcript.ts';

const words = process.argv.slice(2);
const isFull = words.includes('--all');
const plans = generate();
const chosen = isFull ? plans : sampleOf(plans);
/** These take paths that no short curve does, and fill the largest buffers. */
const longCurves = isFull ? [] : sampleOf(plans, ['p384', 'm521mers']);
const sanitised = [...chosen, ...longCurves];
const FUZZ_SECONDS = isFull ? 300 : 15;
const ADDRESS = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

/** Instrumented code cannot always be unrolled as the source asks. */
const MAY_STAY_ROLLED = '-Wno-pass-failed';

const callsOf = ({ row }: Plan): Call[] => [
  ...recordApi(row.name, true),
  ...recordLab(row.name, true),
];
const transcriptOf = (plan: Plan): string => writeTranscript(`all-${plan.row.name}`, callsOf(plan));

/** Each seed is a recorded call, after the three bytes that test/native/fuzz/abi.c starts with. */
function writeCorpus(): string {
  const corpus = '.cache/corpus';
  rmSync(fromRoot(corpus), { recursive: true, force: true });
  let instance = 0;
  for (const plan of sanitised) {
    for (const [index, { operation, input }] of callsOf(plan).entries()) {
      writeIfChanged(
        `${corpus}/${plan.row.name}-${index}`,
        Buffer.concat([Uint8Array.of(instance, instance >> 8, operation), input]),
      );
    }
    instance += nativeKernels(plan.row).length;
  }
  return corpus;
}

async function checkAddresses(): Promise<void> {
  const compiler = compilerFor(
    CLANG,
    '-O1',
    ...ADDRESS,
    '-DXL_SANITISED',
    MAY_STAY_ROLLED,
    '-fsanitize-coverage=inline-8bit-counters,pc-table',
  );
  const objects = await compileAll(compiler, sourcesFor('sanitised', sanitised));
  const jobs = replayJobs(sanitised, transcriptOf);
  await run(await linkReplay('asan', objects, compilerFor(CLANG), ADDRESS), [
    'plain',
    ...jobs.flat(),
  ]);
  console.log(`ASan and UBSan: ${jobs.length} instances`);

  const target = await compileAll(compiler, ['test/native/fuzz/abi.c']);
  const fuzzer = await link('fuzz', CLANG, [
    ...ADDRESS,
    '-fsanitize=fuzzer',
    ...target,
    ...objects,
  ]);
  const options = `-seed=1 -max_total_time=${FUZZ_SECONDS} -max_len=2048 -artifact_prefix=.cache/`;
  const log = await run('sh', [
    '-c',
    `"$0" ${options} "$1" 2>.cache/fuzz.log; status=$?; tail -n 40 .cache/fuzz.log >&$((status ? 2 : 1)); exit $status`,
    fuzzer,
    writeCorpus(),
  ]);
  console.log(
    `libFuzzer, differential between kernels: ${log.match(/Done (\d+) runs/)?.[1]} inputs`,
  );
}

async function checkThreads(): Promise<void> {
  const some = isFull ? plans : sampleOf(plans, ['kl2519', 'ed25519', 'p256', 'b163']);
  const compiler = compilerFor(CLANG, '-O1', '-fsanitize=thread', MAY_STAY_ROLLED);
  const objects = await compileAll(compiler, sourcesFor('threads', some, portableOnly));
  const program = await linkReplay('tsan', objects, compiler, ['-fsanitize=thread']);
  await run(program, ['threads', ...replayJobs(some, transcriptOf, portableOnly).flat()]);
  console.log(`TSan: ${some.length} curves, each from cold in four threads`);
}

/** The formulas do not depend on the prime, so the sample covers them all. */
async function checkMagnitudes(): Promise<void> {
  const replayTracked = async (
    label: string,
    some: Plan[],
    ...flags: string[]
  ): Promise<string> => {
    const compiler = compilerFor('gcc', '-O0', '-iquote', 'test/native/tracking', ...flags);
    const objects = await compileAll(compiler, sourcesFor(label, some, portableOnly));
    return run(await linkReplay(label, objects), [
      'plain',
      ...replayJobs(some, transcriptOf, portableOnly).flat(),
    ]);
  };
  const oddCurves = chosen.filter(({ row }) => row.field.kind !== 'binary');
  const primeCurves = oddCurves.filter(({ row }) => row.field.kind === 'prime');
  await replayTracked('tracked', oddCurves);
  await replayTracked('tracked-vectors', primeCurves, '-DTRACKS_VECTORS');
  const lines = sampleOf(plans, ['x25519', 'kl2519']);
  await replayTracked('tracked-wasm-step', lines, '-DTRACKS_VECTORS', '-DTRACKS_WASM_STEP');
  console.log(`magnitudes: the formulas keep the kernel contract on ${oddCurves.length} curves`);
  for (const name of ['ed25519', 'glv127j0']) {
    await mustFail(
      `a formula of ${name} past a lowered limit`,
      replayTracked(`strict-${name}`, sampleOf(plans, [name]), '-DMAX_OPERAND=3'),
      /contract is broken/,
    );
  }
}

const PARTS = { magnitudes: checkMagnitudes, addresses: checkAddresses, threads: checkThreads };
const named = Object.entries(PARTS).filter(([name]) => words.includes(name));
for (const [, check] of named.length > 0 ? named : Object.entries(PARTS)) {
  await check();
}
