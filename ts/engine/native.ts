// The addon as an engine.
import { environment } from '#environment';
import { lengthOf, viewOf } from '../bytes.ts';
import { XlineError } from '../errors.ts';
import { KERNEL_UNSUPPORTED, NO_SUCH_KERNEL } from '../generated/abi.ts';
import type { Bytes } from '../types.ts';
import { type Addon, loadAddon } from './addon.ts';
import { coreFailure, Engine, type Pool } from './engine.ts';

const DEFAULT_POOL_THREADS = 4;

let loaded: { addon: Addon; area: Bytes } | XlineError | undefined;

/** Under a test runner's jsdom, the addon's Uint8Array is not the one that the caller sees. */
const inThisRealm = (bytes: Uint8Array): Bytes => viewOf(bytes, 0, lengthOf(bytes)) as Bytes;

function load(): { addon: Addon; area: Bytes } | XlineError {
  try {
    const addon = loadAddon();
    return { addon, area: inThisRealm(addon.createArea()) };
  } catch (cause) {
    return new XlineError(
      'ENGINE_UNAVAILABLE',
      `the addon did not load: ${(cause as Error).message}`,
      { cause },
    );
  }
}

function poolFor(addon: Addon, instance: number): Pool {
  return {
    width() {
      const threads = Number(environment('UV_THREADPOOL_SIZE')) || DEFAULT_POOL_THREADS;
      const cores = process.getBuiltinModule('node:os').availableParallelism();
      // An extra call keeps the cores busy between slices. One thread is left for file I/O.
      return Math.max(1, Math.min(cores + 1, threads - 1));
    },
    async run(operation, input, outputBytes) {
      const output = await addon.callAsync(instance, operation, input, outputBytes);
      if (typeof output === 'number') {
        throw coreFailure(operation, output);
      }
      return inThisRealm(output);
    },
  };
}

/** Returns the error if wasm can stand in, and throws it if XLINE_KERNEL cannot be obeyed. */
export function openNative(curve: string): Engine | XlineError {
  loaded ??= load();
  if (loaded instanceof Error) {
    return loaded;
  }
  const { addon, area } = loaded;
  const wanted = environment('XLINE_KERNEL').replace('simd128', '');
  const instance = addon.findInstance(curve, wanted);
  if (instance === NO_SUCH_KERNEL || instance === KERNEL_UNSUPPORTED) {
    const reason =
      instance === NO_SUCH_KERNEL
        ? 'is not portable, clmul, adx, avx2-adx, avx2, vpclmul, ifma or simd128'
        : 'needs instructions that this processor lacks';
    throw new XlineError('ENGINE_UNAVAILABLE', `XLINE_KERNEL=${wanted} ${reason}`);
  }
  if (instance < 0) {
    return new XlineError('ENGINE_UNAVAILABLE', `the addon was built without ${curve}`);
  }
  const backend = Object.freeze({ engine: 'native' as const, kernel: addon.kernelName(instance) });
  return new Engine(
    backend,
    area,
    (operation, inputBytes) => addon.call(area, instance, operation, inputBytes),
    poolFor(addon, instance),
    (length) => addon.fillRandom(area, length),
  );
}
