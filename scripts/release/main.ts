// Usage: npm run release [-- target...]. Writes the tarball, with a prebuilt addon for each target.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { buildDist, DIST } from '../build/dist.ts';
import { fromRoot, writeIfChanged } from '../build/files.ts';
import { stamped } from '../build/stamps.ts';
import { generate, nativeSources } from '../generate/generate.ts';
import { TARGETS, targetNamed } from './targets.ts';
import { crossBuild, installZig } from './zig.ts';

/** The package is put together apart, so that this machine's own addon stays out of it. */
const STAGE = '.cache/release/package';

const names = process.argv.slice(2);
const targets = names.length > 0 ? names.map(targetNamed) : TARGETS;
await installZig();

const plans = generate();
await stamped(DIST, () => buildDist(plans.map(({ row }) => row)));

rmSync(fromRoot(STAGE), { recursive: true, force: true });
const { scripts, devDependencies, ...manifest } = JSON.parse(
  readFileSync(fromRoot('package.json'), 'utf8'),
);
writeIfChanged(`${STAGE}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
for (const path of ['README.md', 'LICENSE', ...manifest.files]) {
  if (path !== 'prebuilds' && existsSync(fromRoot(path))) {
    cpSync(fromRoot(path), fromRoot(STAGE, path), { recursive: true });
  }
}

for (const target of targets) {
  console.error(`xline: compiling ${plans.length} curves for ${target.name}`);
  writeIfChanged(
    `${STAGE}/prebuilds/${target.file}`,
    await crossBuild(target, nativeSources(plans)),
  );
}

execSync(`npm pack --loglevel=warn ./${STAGE}`, { cwd: fromRoot(), stdio: 'inherit' });
