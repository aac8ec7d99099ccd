// Builds dist/ with esbuild and tsc.
//
//   dist/modules   one small module for each source file, with the wasm inlined: for bundlers
//   dist/node      every curve in one file that reads wasm from disk: a fast start in Node
//   dist/types     declarations, for import and for require
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import type { Row } from '../generate/rows.ts';
import { fromRoot, ROOT, writeIfChanged } from './files.ts';
import { run } from './processes.ts';
import type { Product } from './stamps.ts';

export const DIST: Product = {
  name: 'dist',
  inputs: ['ts', 'wasm/modules', 'native', 'scripts/generate', 'scripts/build', 'tsconfig.json'],
  outputs: ['dist/node/index.js', 'dist/modules/index.js', 'dist/types/index.d.ts'],
};

const SHARED = { absWorkingDir: ROOT, target: 'es2022', logLevel: 'warning' } as const;
/** The entry points beside the root and the curves. Each is a folder of ts/. */
const TOOL_ENTRIES = ['lab', 'keys'];

const filesUnder = (folder: string, ending: string): string[] =>
  readdirSync(fromRoot(folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith(ending))
    .map((path) => join(folder, path));

const withExtension = (code: string, extension: string): string =>
  code.replace(/(['"]\.[^'"]*)\.ts(['"])/g, `$1${extension}$2`);

async function buildModules(rows: Row[]): Promise<void> {
  const { outputFiles } = await build({
    ...SHARED,
    entryPoints: filesUnder('ts', '.ts').filter((path) => !path.endsWith('.d.ts')),
    outdir: 'dist/modules',
    format: 'esm',
    write: false,
  });
  for (const { path, text } of outputFiles) {
    writeIfChanged(path, withExtension(text, '.js'));
  }
  // In a linked checkout, a bundler would otherwise find the root's tsconfig and follow its paths.
  writeIfChanged('dist/modules/tsconfig.json', '{}\n');
  for (const name of ['lab', ...rows.map((row) => row.name)]) {
    const hex = readFileSync(fromRoot(`wasm/modules/${name}.wasm`), 'hex');
    // Hex keeps bytes aligned, so it gzips smaller than base64.
    const source = `export const loadWasm = () => new WebAssembly.Module(Uint8Array.fromHex('${hex}'));`;
    writeIfChanged(`dist/modules/wasm/${name}.js`, `${source}\n`);
    // workerd compiles no wasm at run time, and imports it compiled instead.
    const imported = [
      `import compiled from '../../../wasm/modules/${name}.wasm';`,
      'export const loadWasm = () => compiled;',
    ];
    writeIfChanged(`dist/modules/wasm/${name}.workerd.js`, `${imported.join('\n')}\n`);
  }
}

/** Node's side of the imports that depend on the platform. */
const NODE_MODULES = {
  '#environment': './ts/engine/environment-node.ts',
  '#native': './ts/engine/native.ts',
  '#next-turn': './ts/batch/next-turn-node.ts',
};

const wasmFromDisk: Plugin = {
  name: 'wasm-from-disk',
  setup(builder) {
    builder.onResolve({ filter: /^#wasm\// }, ({ path }) => ({
      path: path.slice('#wasm/'.length),
      namespace: 'wasm',
    }));
    builder.onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) => ({
      contents: `import { compileFile } from './wasm-file.ts'; export const loadWasm = () => compileFile('${path}');`,
      resolveDir: fromRoot('ts/engine'),
    }));
  },
};

/** Takes `getCurve` from the root bundle, so that a process holds each curve once. */
const sharedRoot = (extension: string): Plugin => ({
  name: 'shared-root',
  setup(builder) {
    builder.onResolve({ filter: /^\.\.\/get-curve\.ts$/ }, () => ({
      path: `./index${extension}`,
      external: true,
    }));
  },
});

/** A curve's own entry point, as ESM and as CommonJS. Only `getCurve` reaches a weak curve. */
function writeCurveEntry({ name }: Row): void {
  const curve = `getCurve('${name}', { minSecurityLevel: 0 })`;
  writeIfChanged(
    `dist/node/curves/${name}.js`,
    `import { getCurve } from '../index.js';\nexport const ${name} = ${curve};\n`,
  );
  writeIfChanged(
    `dist/node/curves/${name}.cjs`,
    `exports.${name} = require('../index.cjs').${curve};\n`,
  );
}

async function bundleForNode(name: string, entry: string): Promise<void> {
  const options = {
    ...SHARED,
    entryPoints: [entry],
    bundle: true,
    alias: NODE_MODULES,
    // Less to parse is a faster start. Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 100,
    platform: 'node' as const,
  };
  await build({
    ...options,
    plugins: [wasmFromDisk, sharedRoot('.js')],
    format: 'esm',
    outfile: `dist/node/${name}.js`,
  });
  await build({
    ...options,
    plugins: [wasmFromDisk, sharedRoot('.cjs')],
    format: 'cjs',
    outfile: `dist/node/${name}.cjs`,
    define: { 'import.meta.url': 'moduleUrl' },
    banner: {
      js: "'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename).href;",
    },
  });
}

async function buildNode(rows: Row[]): Promise<void> {
  await bundleForNode('index', 'ts/index.ts');
  for (const entry of TOOL_ENTRIES) {
    await bundleForNode(entry, `ts/${entry}/index.ts`);
  }
  for (const row of rows) {
    writeCurveEntry(row);
  }
}

async function buildTypes(): Promise<void> {
  const typescript = dirname(createRequire(import.meta.url).resolve('typescript/package.json'));
  await run(process.execPath, [join(typescript, 'bin/tsc'), '--project', 'ts']);
  for (const path of filesUnder('dist/types', '.d.ts')) {
    const text = readFileSync(fromRoot(path), 'utf8');
    writeIfChanged(path, withExtension(text, '.js'));
    writeIfChanged(path.replace(/\.d\.ts$/, '.d.cts'), withExtension(text, '.cjs'));
  }
}

export async function buildDist(rows: Row[]): Promise<void> {
  rmSync(fromRoot('dist'), { recursive: true, force: true });
  await Promise.all([buildModules(rows), buildNode(rows), buildTypes()]);
}
