// Bundles of the installed tarball: no warning, only the imported curves, and the same bytes.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import * as esbuild from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { emptyFolder, expectedOn, fromRoot, installApp, reportOf, requireTool } from './support.js';

let app;
beforeAll(async () => {
  app = await installApp();
});

async function withEsbuild(entry, options = {}) {
  const outfile = join(emptyFolder(), options.format === 'esm' ? 'bundle.mjs' : 'bundle.cjs');
  const settings = { absWorkingDir: app, entryPoints: [entry], bundle: true, outfile, ...options };
  return { outfile, warnings: (await esbuild.build(settings)).warnings };
}

async function withVite(entry) {
  const { build, createLogger } = await import(requireTool.resolve('vite'));
  const [outDir, warnings] = [emptyFolder(), []];
  const warn = (warning) => warnings.push(warning);
  await build({
    root: app,
    configFile: false,
    logLevel: 'warn',
    customLogger: { ...createLogger('silent'), warn, warnOnce: warn },
    build: {
      outDir,
      emptyOutDir: false,
      rolldownOptions: { input: join(app, entry), output: { entryFileNames: 'bundle.js' } },
    },
  });
  return { outfile: join(outDir, 'bundle.js'), warnings };
}

async function withWebpack(entry, target = 'web') {
  const output = { path: emptyFolder(), filename: 'bundle.cjs' };
  const settings = { mode: 'production', context: app, entry: `./${entry}`, target, output };
  const { compilation } = await promisify(requireTool('webpack'))(settings);
  return {
    outfile: join(output.path, output.filename),
    warnings: [...compilation.errors, ...compilation.warnings],
  };
}

test.each([
  ['esbuild', withEsbuild],
  ['Vite', withVite],
  ['webpack', withWebpack],
])('%s makes a bundle that runs with no window, location or process', async (_, bundle) => {
  const { outfile, warnings } = await bundle('import.js');
  expect(warnings).toEqual([]);
  const code = readFileSync(outfile, 'utf8');
  const printed = [];
  runInNewContext(code, { crypto, console: { log: (line) => printed.push(JSON.parse(line)) } });
  expect(printed).toEqual([expectedOn('wasm')]);
  const wasmMagic = /0061736d01000000/g;
  expect(code.match(wasmMagic)).toHaveLength(2);
});

test.each([
  ['esbuild, to ESM', () => withEsbuild('import.js', { platform: 'node', format: 'esm' })],
  ['esbuild, from require', () => withEsbuild('require.cjs', { platform: 'node' })],
  ['webpack', () => withWebpack('import.js', 'node')],
])('a Node bundle by %s runs alone, on wasm', async (_, bundle) => {
  const { outfile, warnings } = await bundle();
  expect(warnings).toEqual([]);
  expect(await reportOf(emptyFolder(), [process.execPath, outfile])).toEqual(expectedOn('wasm'));
});

test('a Node bundle obeys XLINE_ENGINE, and so refuses to run on wasm', async () => {
  const { outfile } = await withEsbuild('import.js', { platform: 'node', format: 'esm' });
  const report = reportOf(emptyFolder(), [process.execPath, outfile], { XLINE_ENGINE: 'native' });
  await expect(report).rejects.toThrow(/has no addon/);
});

test('a bundle that leaves xline external keeps the addon', async () => {
  const { outfile } = await withEsbuild('import.js', { platform: 'node', external: ['xline'] });
  cpSync(outfile, join(app, 'external.cjs'));
  expect(await reportOf(app, [process.execPath, 'external.cjs'])).toEqual(expectedOn('native'));
});

test('a Node bundle made without the module condition says so, and loads nothing near it', async () => {
  const options = { platform: 'node', format: 'esm', conditions: [] };
  const { outfile } = await withEsbuild('import.js', options);
  const above = emptyFolder();
  cpSync(fromRoot('prebuilds'), join(above, 'prebuilds'), { recursive: true });
  cpSync(outfile, join(above, 'app/out/bundle.mjs'));
  const report = reportOf(above, [process.execPath, 'app/out/bundle.mjs']);
  await expect(report).rejects.toThrow(/"module" condition/);
});

test("a checkout that is linked, not copied, bundles without the project's tsconfig", async () => {
  const { outfile } = await withEsbuild(fromRoot('test/install/app/import.js'));
  expect(readFileSync(outfile, 'utf8')).not.toContain('dlopen');
});
