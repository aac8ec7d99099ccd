// A wasm module as an engine.
import { XlineError } from '../errors.ts';
import { STATE_BYTES, TRANSFER_BYTES } from '../generated/abi.ts';
import { Engine } from './engine.ts';

/** Compiles a curve's module. */
export type WasmLoader = () => WebAssembly.Module;

/** The exports of wasm/entry.c. */
interface WasmExports {
  memory: WebAssembly.Memory;
  area(): number;
  call(instance: number, operation: number, inputBytes: number): number;
}

function instantiate(load: WasmLoader): WasmExports {
  try {
    return new WebAssembly.Instance(load()).exports as unknown as WasmExports;
  } catch (cause) {
    if (cause instanceof XlineError) {
      throw cause;
    }
    const needs =
      "xline needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in script-src under a Content Security Policy";
    throw new XlineError('ENGINE_UNAVAILABLE', `${needs}: ${(cause as Error).message}`, { cause });
  }
}

/** Instantiates a module at its first use. The result opens an engine for one of its curves. */
export function lazyWasm(load: WasmLoader): (instance?: number) => Engine {
  let exports: WasmExports | undefined;
  return (instance = 0) => {
    exports ??= instantiate(load);
    const { memory, area, call } = exports;
    // The memory cannot grow, so the view stays valid.
    const view = new Uint8Array(memory.buffer, area(), STATE_BYTES + TRANSFER_BYTES);
    const backend = Object.freeze({ engine: 'wasm' as const, kernel: 'simd128' });
    return new Engine(backend, view, (operation, inputBytes) =>
      call(instance, operation, inputBytes),
    );
  };
}
