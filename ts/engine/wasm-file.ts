// A module that is read from this package's folder, so that Node loads only the curves it uses.
import { XlineError } from '../errors.ts';
import { packageFile } from './package-file.ts';

function readModule(name: string): Uint8Array {
  const file = packageFile(`wasm/modules/${name}.wasm`);
  try {
    return process.getBuiltinModule('node:fs').readFileSync(file);
  } catch (cause) {
    const message = `the wasm did not load: ${(cause as Error).message}`;
    throw new XlineError('ENGINE_UNAVAILABLE', message, { cause });
  }
}

export const compileFile = (name: string): WebAssembly.Module =>
  new WebAssembly.Module(new Uint8Array(readModule(name)));
