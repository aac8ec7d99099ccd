// Conversions that work in Node and in browsers.

export const toHex = (bytes) => new Uint8Array(bytes).toHex();

export const utf8 = (text) => new TextEncoder().encode(text);

export const concat = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));

export const fromBigEndian = (bytes) => BigInt(`0x0${toHex(bytes)}`);

export const fromLittleEndian = (bytes) => fromBigEndian(Uint8Array.from(bytes).reverse());

export const toBigEndian = (value, length) =>
  Uint8Array.fromHex(value.toString(16).padStart(2 * length, '0'));

export const toLittleEndian = (value, length) => toBigEndian(value, length).reverse();
