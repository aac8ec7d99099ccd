// Which engine runs a curve.
import { environment } from '#environment';
import { openNative } from '#native';
import { XlineError } from '../errors.ts';
import type { EngineName } from '../types.ts';
import type { Engine } from './engine.ts';

function configuredEngine(): EngineName | undefined {
  const name =
    environment('XLINE_ENGINE') || (environment('XLINE_KERNEL') === 'simd128' ? 'wasm' : undefined);
  if (name !== undefined && name !== 'native' && name !== 'wasm') {
    throw new XlineError('ENGINE_UNAVAILABLE', `XLINE_ENGINE=${name} is not native or wasm`);
  }
  return name;
}

/** With no engine asked for, it is the addon if that loads and wasm otherwise. */
export function selectEngine(
  curve: string,
  openWasm: () => Engine,
  wanted = configuredEngine(),
): Engine {
  if (wanted === 'wasm') {
    return openWasm();
  }
  const native = openNative(curve);
  if (!(native instanceof Error)) {
    return native;
  }
  if (wanted === 'native') {
    throw native;
  }
  return openWasm();
}
