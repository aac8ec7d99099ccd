// Makes a fresh clone ready to use, and does nothing when it already is. It needs only Node and npm.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} folder */
function manifestIn(folder) {
  const path = join(root, folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Prints to stderr, which leaves the output of `npm pack --json` intact. @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) {
    console.error(`xline: set-up stopped, because this failed: ${command}`);
    process.exit(status ?? 1);
  }
}

// Every development dependency is pinned to one version.
const isInstalled = Object.entries(manifestIn('.').devDependencies).every(
  ([name, version]) => manifestIn(`node_modules/${name}`)?.version === version,
);
if (!isInstalled) {
  // Scripts are off, or npm would run `prepare`, which is this file. No dependency needs its own.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run');
}
if (!process.argv.includes('--no-build')) {
  run('node scripts/build/main.ts --if-stale addon dist');
}
