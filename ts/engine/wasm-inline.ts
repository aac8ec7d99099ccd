// A module that is inlined in JavaScript. Hex keeps bytes aligned, so it gzips smaller than base64.

const digit = (code: number): number => (code & 15) + 9 * (code >> 6);

export function compileHex(hex: string): WebAssembly.Module {
  const bytes = new Uint8Array(hex.length / 2);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = 16 * digit(hex.charCodeAt(2 * index)) + digit(hex.charCodeAt(2 * index + 1));
  }
  return new WebAssembly.Module(bytes);
}
