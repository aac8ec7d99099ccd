// Loads the addon from this package's own folder and nowhere else.

/** The exports of native/node/addon.cc. */
export interface Addon {
  createArea(): Uint8Array;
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

/** A Linux release has one build for each C library, and the wrong one fails to load. */
const FILE_NAMES = ['xline.node', 'xline.musl.node'];

/** Throws the loader's error if no build loads. */
export function loadAddon(): Addon {
  const { fileURLToPath } = process.getBuiltinModule('node:url');
  const failures: unknown[] = [];
  for (const name of FILE_NAMES) {
    try {
      const file = new URL(
        `../../prebuilds/${process.platform}-${process.arch}/${name}`,
        import.meta.url,
      );
      const module = { exports: {} };
      process.dlopen(module, fileURLToPath(file));
      return module.exports as Addon;
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}

export const environment = (name: string): string => process.env[name] ?? '';

export const coreCount = (): number => process.getBuiltinModule('node:os').availableParallelism();
