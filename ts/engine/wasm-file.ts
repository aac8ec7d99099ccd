// A module that is read from this package's folder, so that Node loads only the curves it uses.

function readModule(name: string): Uint8Array {
  const file = new URL(`../../wasm/modules/${name}.wasm`, import.meta.url);
  try {
    return process.getBuiltinModule('node:fs').readFileSync(file);
  } catch (cause) {
    const advice = 'a bundler must leave xline external or resolve it with the "module" condition';
    throw new Error(`${(cause as Error).message}; ${advice}`, { cause });
  }
}

export const compileFile = (name: string): WebAssembly.Module =>
  new WebAssembly.Module(new Uint8Array(readModule(name)));
