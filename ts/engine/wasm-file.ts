// A module that is read from this package's folder, so that Node loads only the curves it uses.

export function compileFile(name: string): WebAssembly.Module {
  const file = new URL(`../../wasm/modules/${name}.wasm`, import.meta.url);
  return new WebAssembly.Module(
    new Uint8Array(process.getBuiltinModule('node:fs').readFileSync(file)),
  );
}
