import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inject } from 'vitest';
import { kl2519, x25519 } from 'xline';
import { exercise } from './app/exercise.js';

export const fromRoot = (...parts) => join(import.meta.dirname, '../..', ...parts);

export const toolPath = (name) => fromRoot('.ci/node_modules/.bin', name);

export const requireTool = createRequire(fromRoot('.ci/package.json'));

export const ADDON = `prebuilds/${process.platform}-${process.arch}/xline.node`;

/** What a user's shell has: nothing that npm or Vitest set for this process. */
const userEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_|NODE_ENV|NODE_PATH|VITEST|XLINE_ENGINE|XLINE_KERNEL)/.test(name),
  ),
);

/** Rejects if the program fails. */
export function run(cwd, [program, ...args], env = {}) {
  const options = { cwd, env: { ...userEnvironment, ...env }, maxBuffer: 1 << 26 };
  return promisify(execFile)(program, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.signal ?? ''}${error.stdout}`);
  });
}

/** The JSON that a program prints. It must print no warning. */
export async function reportOf(cwd, command, env) {
  const { stdout, stderr } = await run(cwd, command, env);
  if (stderr !== '') {
    throw new Error(`${command.join(' ')} complained: ${stderr}`);
  }
  return JSON.parse(stdout);
}

export const emptyFolder = () => mkdtempSync(join(inject('scratch'), 'folder-'));

/** A new project with xline installed, and the programs of app/. */
export async function installApp(source = inject('tarball'), env = {}) {
  const folder = emptyFolder();
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await run(folder, ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source], env);
  cpSync(join(import.meta.dirname, 'app'), folder, { recursive: true });
  return folder;
}

/** What app/exercise.js must give: the bytes of this checkout, on that engine. */
export const expectedOn = (engine) => ({
  ...exercise([x25519, kl2519]),
  engines: [engine, engine],
});
