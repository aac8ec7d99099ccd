// Loads the addon from this package's own folder and nowhere else.
import { packageFile } from './package-file.ts';

/** The exports of native/node/addon.cc. */
export interface Addon {
  createArea(): Uint8Array<ArrayBuffer>;
  findInstance(curve: string, kernel: string): number;
  kernelName(instance: number): string;
  fillRandom(area: Uint8Array, length: number): boolean;
  call(area: Uint8Array, instance: number, operation: number, inputBytes: number): number;
  callAsync(
    instance: number,
    operation: number,
    input: Uint8Array,
    outputBytes: number,
  ): Promise<Uint8Array | number>;
}

/** A Linux release has one build for each C library. The first that loads is used. */
const FILE_NAMES = ['xline.node', 'xline.musl.node'];

/** The size of a 64-bit ELF header, and where it keeps e_shoff. */
const ELF_HEADER_BYTES = 64;
const SECTION_TABLE_FIELD = 40;

/**
 * Linux maps a file that was cut short, and then dies of SIGBUS. The table of sections follows all
 * that is mapped, so the file must reach it.
 */
function refuseTruncated(path: string): void {
  const { closeSync, openSync, readSync } = process.getBuiltinModule('node:fs');
  const header = new DataView(new ArrayBuffer(ELF_HEADER_BYTES));
  const file = openSync(path, 'r');
  try {
    readSync(file, header, 0, ELF_HEADER_BYTES, 0);
    if (readSync(file, header, 0, 1, header.getUint32(SECTION_TABLE_FIELD, true)) === 0) {
      throw new Error(`${path} is damaged or cut short`);
    }
  } finally {
    closeSync(file);
  }
}

/** Throws the loader's error if no build loads. */
export function loadAddon(): Addon {
  const { fileURLToPath } = process.getBuiltinModule('node:url');
  const failures: unknown[] = [];
  for (const name of FILE_NAMES) {
    try {
      const path = fileURLToPath(
        packageFile(`prebuilds/${process.platform}-${process.arch}/${name}`),
      );
      if (process.platform === 'linux') {
        refuseTruncated(path);
      }
      const module = { exports: {} };
      process.dlopen(module, path);
      return module.exports as Addon;
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}
