// From source: a git URL, a fresh clone and a release. Each builds a few curves, to be quick.
import { appendFileSync, cpSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { curveNames } from 'xline';
import { curveNamed } from '../support/curves.js';
import { exercise } from './app/exercise.js';
import { emptyFolder, expectedOn, fromRoot, installApp, reportOf, run } from './support.js';

const TWO_CURVES = { XLINE_CURVES: 'x25519,kl2519' };
/** One curve for each model and each shape of field. */
const SAMPLE = 'x25519 kl2519 ed25519 p256 p521 w256mers m254mont chs127 glv127j0 b233'
  .split(' ')
  .filter((name) => curveNames.includes(name));

/** A repository of the working tree as it is, committed or not. */
let repository;
beforeAll(async () => {
  repository = emptyFolder();
  const { stdout } = await run(fromRoot(), ['git', 'ls-files', '-zco', '--exclude-standard']);
  for (const path of stdout.split('\0').filter((path) => path && existsSync(fromRoot(path)))) {
    cpSync(fromRoot(path), join(repository, path));
  }
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  for (const command of ['init', 'add .', 'commit -m snapshot']) {
    await run(repository, [...git, ...command.split(' ')]);
  }
});

test('a git URL installs, with the addon', async () => {
  const app = await installApp(`git+${pathToFileURL(repository)}`, TWO_CURVES);
  for (const program of ['import.js', 'require.cjs']) {
    expect(await reportOf(app, [process.execPath, program])).toEqual(expectedOn('native'));
  }
});

test('`npm run demo` sets up a fresh clone that has no compiler, and rebuilds only after a change', async () => {
  const env = { ...TWO_CURVES, CC: 'false', CXX: 'false' };
  const builtAt = () => statSync(join(repository, 'dist/node/index.js')).mtimeMs;
  const demo = () => run(repository, ['npm', 'run', 'demo'], env);

  const { stdout, stderr } = await demo();
  expect(stdout).toMatch(/engine wasm, kernel simd128.*they agree +true/s);
  expect(stderr).toContain('the addon did not build');

  const first = builtAt();
  await demo();
  expect(builtAt()).toBe(first);
  appendFileSync(join(repository, 'ts/index.ts'), '\n');
  await demo();
  expect(builtAt()).toBeGreaterThan(first);
});

test("a release's arm64 addon runs under qemu, with the same bytes", async () => {
  symlinkSync(fromRoot('.tools'), join(repository, '.tools'));
  const release = ['npm', 'run', 'release', '--', 'linux-arm64'];
  const { stdout } = await run(repository, release, { XLINE_CURVES: SAMPLE.join() });
  const app = await installApp(join(repository, stdout.trim().split('\n').at(-1)));
  const manifest = readFileSync(join(app, 'node_modules/xline/package.json'), 'utf8');
  expect(JSON.parse(manifest).scripts).toBeUndefined();

  const node = [
    'qemu-aarch64',
    '-L',
    '/usr/aarch64-linux-gnu',
    fromRoot('.tools/node-arm64/bin/node'),
  ];
  expect(await reportOf(app, [...node, 'every-curve.js'])).toEqual({
    arch: 'arm64',
    kernels: ['portable'],
    engines: SAMPLE.map(() => 'native'),
    results: exercise(SAMPLE.map(curveNamed)).results,
  });
  const entries = await reportOf(app, [...node, 'every-entry.js'], { XLINE_ENGINE: 'native' });
  expect(entries).toEqual({ keyMatches: true, base: 9 });
});
