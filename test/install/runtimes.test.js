// The installed tarball in Node, Bun, Deno and workerd.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { ADDON, expectedOn, installApp, reportOf, run, toolPath } from './support.js';

const PROGRAMS = ['import.js', 'require.cjs'];
const OFFLINE = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };

let app;
beforeAll(async () => {
  app = await installApp();
});

describe.each([
  ['Node', [process.execPath], 'native'],
  ['Node with --no-addons', [process.execPath, '--no-addons'], 'wasm'],
  ['Bun', [toolPath('bun'), '--no-install'], 'native'],
])('%s', (_, command, engine) => {
  test.each(PROGRAMS)(`runs %s on ${engine}`, async (program) => {
    expect(await reportOf(app, [...command, program], OFFLINE)).toEqual(expectedOn(engine));
  });

  test('loads keys and lab, and finishes an Async call', async () => {
    const report = await reportOf(app, [...command, 'every-entry.js'], OFFLINE);
    expect(report).toEqual({ keyMatches: true, base: 9 });
  });
});

describe('Deno', () => {
  const deno = (...args) =>
    reportOf(app, [toolPath('deno'), 'run', '--no-prompt', ...args], OFFLINE);

  test('imports run on wasm, with no permission', async () => {
    expect(await deno('import.js')).toEqual(expectedOn('wasm'));
    expect(await deno('every-entry.js')).toEqual({ keyMatches: true, base: 9 });
  });

  test("require, which ignores the deno condition, runs Node's build", async () => {
    const permissions = ['--allow-read', '--allow-env'];
    expect(await deno(...permissions, 'require.cjs')).toEqual(expectedOn('wasm'));
    expect(await deno(...permissions, '--allow-ffi', 'require.cjs')).toEqual(expectedOn('native'));
  });
});

test('workerd imports compiled modules', async () => {
  buildSync({
    absWorkingDir: app,
    entryPoints: ['worker.js'],
    outdir: 'out',
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
  });
  expect(readdirSync(join(app, 'out')).sort()).toEqual(['kl2519.wasm', 'worker.js', 'x25519.wasm']);
  const { stdout, stderr } = await run(app, [toolPath('workerd'), 'test', 'worker.capnp']);
  expect(JSON.parse(`${stdout}${stderr}`.match(/\{"engines".*\}/))).toEqual(expectedOn('wasm'));
});

test('importing and using xline adds no listener and no global', async () => {
  const [before, after] = await reportOf(app, [process.execPath, 'footprint.js']);
  expect(before.globals).toContain('process');
  expect(after).toEqual(before);
});

describe('an addon that cannot load', () => {
  let broken;
  let path;
  let whole;
  beforeAll(async () => {
    broken = await installApp();
    path = join(broken, 'node_modules/xline', ADDON);
    whole = readFileSync(path);
  });

  test.each(
    Object.entries({
      deleted: () => rmSync(path),
      empty: () => writeFileSync(path, ''),
      overwritten: () => writeFileSync(path, Buffer.alloc(whole.length, 'junk')),
      'cut short': () => writeFileSync(path, whole.subarray(0, whole.length >> 1)),
      'for another processor': () => writeFileSync(path, Buffer.from(whole).fill(2, 18, 19)),
    }),
  )('%s: wasm gives the same bytes, and asking for the addon says why not', async (_, damage) => {
    damage();
    for (const program of PROGRAMS) {
      expect(await reportOf(broken, [process.execPath, program])).toEqual(expectedOn('wasm'));
    }
    const insisting = run(broken, [process.execPath, 'import.js'], { XLINE_ENGINE: 'native' });
    await expect(insisting).rejects.toThrow(/XlineError: the addon did not load: .*xline\.node/);
  });
});
