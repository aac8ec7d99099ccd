// What `npm pack` makes.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { curveNames } from 'xline';
import { ADDON, fromRoot, installApp, run, toolPath } from './support.js';

let app;
beforeAll(async () => {
  app = await installApp();
});

const installed = (path) => readFileSync(join(app, 'node_modules/xline', path), 'latin1');

test("it holds this machine's addon and every wasm module, and nothing that npm would run", () => {
  const paths = inject('packedPaths');
  expect(paths).toEqual(
    expect.arrayContaining([ADDON, ...curveNames.map((name) => `wasm/modules/${name}.wasm`)]),
  );
  const wanted = /^(dist\/|prebuilds\/|wasm\/modules\/|package.json$|README.md$|LICENSE$)/;
  expect(paths.filter((path) => !wanted.test(path))).toEqual([]);
  const { scripts, dependencies } = JSON.parse(installed('package.json'));
  expect(Object.keys(scripts).filter((name) => /^(pre|post)?install$/.test(name))).toEqual([]);
  expect(dependencies).toBeUndefined();
});

test('the addon asks for no external buffer, which Electron refuses', () => {
  const symbols = installed(ADDON).match(/napi_create_\w+/g);
  expect(symbols).toContain('napi_create_arraybuffer');
  expect(symbols.filter((name) => /external_(array)?buffer/.test(name))).toEqual([]);
});

test('xline/keys takes its curves from the root bundle', () => {
  for (const extension of ['js', 'cjs']) {
    expect(installed(`dist/node/index.${extension}`)).toContain('dlopen');
    expect(installed(`dist/node/keys.${extension}`)).not.toContain('dlopen');
  }
});

test('publint finds nothing', async () => {
  const { stdout } = await run(app, [toolPath('publint'), 'run', '--strict', inject('tarball')]);
  expect(stdout).toContain('All good');
});

test('attw finds nothing', async () => {
  const options = ['--profile=node16', '--no-definitely-typed', '--include-entrypoints', 'kl2519'];
  const { stdout } = await run(app, [toolPath('attw'), inject('tarball'), ...options]);
  expect(stdout).toContain('xline/kl2519');
});

test.each([
  ['types.mts', 'nodenext'],
  ['types.cts', 'nodenext'],
  ['types.mts', 'preserve'],
])('%s type-checks with module %s', async (file, module) => {
  cpSync(join(app, 'types.ts'), join(app, file));
  const tsc = fromRoot('node_modules/.bin/tsc');
  const { stdout } = await run(app, [tsc, '--noEmit', '--strict', '--module', module, file]);
  expect(stdout).toBe('');
});
