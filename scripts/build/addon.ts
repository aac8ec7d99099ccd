// Builds the addon with node-gyp and puts it where the package looks for it.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fromRoot, writeIfChanged } from './files.ts';
import { run } from './processes.ts';
import type { Product } from './stamps.ts';

export const ADDON_PATH: string = `prebuilds/${process.platform}-${process.arch}/xline.node`;

export const ADDON: Product = {
  name: 'addon',
  inputs: ['native', 'scripts/generate', 'scripts/build/addon.ts', 'binding.gyp'],
  outputs: [ADDON_PATH],
};

export async function buildAddon(): Promise<void> {
  const nodeGyp = createRequire(import.meta.url).resolve('node-gyp/bin/node-gyp.js');
  // Node's own headers, where they are installed, save a download.
  const prefix = resolve(process.execPath, '../..');
  const headers = existsSync(resolve(prefix, 'include/node/node_api.h'))
    ? [`--nodedir=${prefix}`]
    : [];
  try {
    await run(process.execPath, [
      nodeGyp,
      'configure',
      'build',
      '--jobs',
      'max',
      '--silent',
      ...headers,
    ]);
  } finally {
    // A stale addon must not outlive a failed build, and a loaded one must not be overwritten.
    rmSync(fromRoot(ADDON_PATH), { force: true });
  }
  writeIfChanged(ADDON_PATH, readFileSync(fromRoot('build/Release/xline.node')));
}
