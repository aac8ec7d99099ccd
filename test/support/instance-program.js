// Small programs of test/native that include one curve's portable instance, for its static functions.
import { CORE_FLAGS, compile, compileAll } from '../../scripts/build/compile.ts';
import { run } from '../../scripts/build/processes.ts';
import { coreSources, instancePath } from '../../scripts/generate/generate.ts';

/** Returns the path of the executable. `options` go to the compiler of the program itself. */
export async function buildInstanceProgram(name, row, options) {
  const program = process.env.CC ?? 'cc';
  const flags = [...CORE_FLAGS, '-O0'];
  const instance = ['-I.', `-DINSTANCE="${instancePath({ row }, 'portable')}"`];
  const main = await compile(
    { program, flags: [...flags, ...instance, ...options] },
    `test/native/${name}.c`,
  );
  const lowerLayers = coreSources().filter((path) => /^native\/(base|integer)\//.test(path));
  const objects = await compileAll({ program, flags }, lowerLayers);
  const executable = main.replace(/\.c\.o$/, '');
  await run(program, [main, ...objects, '-pthread', '-o', executable]);
  return executable;
}
