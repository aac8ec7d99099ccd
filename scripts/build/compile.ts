// Compiles C outside node-gyp: for wasm and for the test programs.
import { hash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { fromRoot } from './files.ts';
import { inParallel, run } from './processes.ts';

export interface Compiler {
  program: string;
  flags: string[];
  env?: NodeJS.ProcessEnv;
}

/** The flags that the addon is built with. */
export const CORE_FLAGS: string[] = [
  ...JSON.parse(readFileSync(fromRoot('native/params/flags.gypi'), 'utf8')).variables.core_flags,
  '-Inative',
];

export const WARNINGS: string[] = ['-Wall', '-Wextra', '-Wshadow', '-Wvla', '-Wundef', '-Werror'];

function isFresh(object: string): boolean {
  if (!existsSync(object) || !existsSync(`${object}.d`)) {
    return false;
  }
  const built = statSync(object).mtimeMs;
  const rule = readFileSync(`${object}.d`, 'utf8');
  const inputs = rule.slice(rule.indexOf(': ') + 2).match(/[^\s\\]+/g) ?? [];
  return inputs.every(
    (input) => (statSync(fromRoot(input), { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < built,
  );
}

const variants = new Map<string, Promise<string>>();

/** The cache folder of a compiler with its flags and version. */
function variantOf({ program, flags, env }: Compiler): Promise<string> {
  const command = [program, ...flags].join(' ');
  const variant =
    variants.get(command) ??
    run(program, [...flags, '--version'], env).then((version) =>
      hash('sha256', `${command} ${version}`).slice(0, 12),
    );
  variants.set(command, variant);
  return variant;
}

/** Returns the object file. It is kept under .cache, and reused while its inputs are unchanged. */
export async function compile(compiler: Compiler, source: string): Promise<string> {
  const object = fromRoot('.cache/objects', await variantOf(compiler), `${source}.o`);
  if (!isFresh(object)) {
    mkdirSync(dirname(object), { recursive: true });
    // Tests in other processes may want the same object, and must not see half of it.
    const partial = `${object}.${randomUUID()}`;
    await run(
      compiler.program,
      [...compiler.flags, '-MMD', '-MF', `${partial}.d`, '-c', source, '-o', partial],
      compiler.env,
    );
    renameSync(partial, object);
    renameSync(`${partial}.d`, `${object}.d`);
  }
  return object;
}

export const compileAll = (compiler: Compiler, sources: string[]): Promise<string[]> =>
  inParallel(sources, (source) => compile(compiler, source));
