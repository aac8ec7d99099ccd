// Byte arguments. Kinds and lengths come from the engine's own getters, which work across realms
// and which no subclass or look-alike can fake.
import type { Bytes } from './types.ts';

/** As a plain function of the object. V8 inlines that, but not a `call` on a bundle's variable. */
const getter = <T>(prototype: object, key: PropertyKey): ((object: unknown) => T) =>
  Function.prototype.call.bind(Object.getOwnPropertyDescriptor(prototype, key)?.get as () => T);

const typedArray: object = Object.getPrototypeOf(Uint8Array.prototype);
const typedArrayKind = getter<string | undefined>(typedArray, Symbol.toStringTag);
const typedArrayLength = getter<number>(typedArray, 'length');
const typedArrayBuffer = getter<ArrayBuffer>(typedArray, 'buffer');
const typedArrayOffset = getter<number>(typedArray, 'byteOffset');
const arrayBufferLength = getter<number>(ArrayBuffer.prototype, 'byteLength');

/** The most that one call of getRandomValues fills. */
const RANDOM_QUOTA = 65536;

export const NO_BYTES: Bytes = new Uint8Array(0);

export const lengthOf = (bytes: Uint8Array): number => typedArrayLength(bytes);

/** A plain view of fixed length. Unlike `subarray`, it runs no code of a subclass. */
export const viewOf = (bytes: Uint8Array, start: number, length: number): Uint8Array =>
  new Uint8Array(typedArrayBuffer(bytes), typedArrayOffset(bytes) + start, length);

function isArrayBuffer(value: unknown): value is ArrayBuffer {
  try {
    return arrayBufferLength(value) >= 0;
  } catch {
    return false;
  }
}

/** For messages, such as 'Blob' or 'undefined'. */
export const kindOf = (value: unknown): string =>
  typeof value === 'object' && value !== null
    ? Object.prototype.toString.call(value).slice('[object '.length, -1)
    : `${value === null ? null : typeof value}`;

const ADVICE = /* @__PURE__ */ new Map([
  ['Blob', 'use await blob.bytes()'],
  ['File', 'use await file.bytes()'],
  ['Promise', 'await it'],
  ['SharedArrayBuffer', 'use new Uint8Array(buffer)'],
]);

/** Never Uint8Array.from, which turns most objects into no bytes at all. */
export const adviceFor = (kind: string): string => ADVICE.get(kind) ?? 'convert it to bytes first';

function conversionHint(value: unknown): string {
  if (typeof value === 'string') {
    return "a string: use new TextEncoder().encode(text) for text, or Buffer.from(text, 'hex') for hex";
  }
  if (ArrayBuffer.isView(value)) {
    return 'another kind of view: use new Uint8Array(view.buffer, view.byteOffset, view.byteLength)';
  }
  if (Array.isArray(value)) {
    return 'an array: use Uint8Array.from(numbers)';
  }
  const kind = kindOf(value);
  return `${kind}: ${adviceFor(kind)}`;
}

/** The argument as a Uint8Array. It is not a copy. */
export function asBytes(value: unknown, name: string, index?: number): Uint8Array {
  if (typedArrayKind(value) === 'Uint8Array') {
    return value as Uint8Array;
  }
  if (isArrayBuffer(value)) {
    return new Uint8Array(value);
  }
  const place = index === undefined ? name : name.replace('[]', `[${index}]`);
  throw new TypeError(
    `${place} must be a Uint8Array or an ArrayBuffer, but is ${conversionHint(value)}`,
  );
}

export function randomBytes(length: number): Bytes {
  const bytes = new Uint8Array(length);
  if (length <= RANDOM_QUOTA) {
    return crypto.getRandomValues(bytes);
  }
  for (let start = 0; start < length; start += RANDOM_QUOTA) {
    crypto.getRandomValues(bytes.subarray(start, start + RANDOM_QUOTA));
  }
  return bytes;
}
