// Whether the core's wipe covers the stack that its secret operations use.
import { compile } from '../build/compile.ts';
import { run } from '../build/processes.ts';
import { compilerFor, linkReplay, mustFail } from './programs.ts';

/** Throws if a job of the replay program leaves anything on the stack. */
export const checkStack = (program: string, jobs: string[][]): Promise<string> =>
  run(program, ['stack', ...jobs.flat()]);

/** The same, with a file of test/native/replay in place of native/base/wipe.c. */
async function replayWithWipe(
  label: string,
  objects: string[],
  jobs: string[][],
  wipe: string,
  ...flags: string[]
): Promise<string> {
  const program = await linkReplay(label, [
    ...objects.filter((object) => !object.endsWith('/wipe.o')),
    await compile(compilerFor('gcc', ...flags), `test/native/replay/${wipe}.c`),
  ]);
  return checkStack(program, jobs);
}

/** Checks the margin of each wipe in `jobs`, and that faults planted for `victims` are caught. */
export async function checkWipes(
  objects: string[],
  jobs: string[][],
  victims: string[][],
): Promise<void> {
  await mustFail(
    'a stack that is not wiped',
    replayWithWipe('unwiped', objects, victims, 'planted_residue'),
    /not wiped/,
  );

  await replayWithWipe('margin', objects, jobs, 'measured_wipe');
  console.log('addon: every wipe of the stack has a fifth to spare');
  await mustFail(
    'a wipe with too little to spare',
    replayWithWipe('tight', objects, victims, 'measured_wipe', '-DUSABLE_PERCENT=20'),
    /too little to spare/,
  );
}
