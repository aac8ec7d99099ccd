// The lab's way into the core: see native/lab/lab.h.
import { loadWasm } from '#wasm/lab';
import { NO_BYTES } from '../bytes.ts';
import type { Engine, Reply } from '../engine/engine.ts';
import { selectEngine } from '../engine/select.ts';
import { lazyWasm } from '../engine/wasm.ts';
import { invalidArgument } from '../errors.ts';
import { LAB } from '../generated/abi.ts';
import { labFacts } from '../generated/rows.ts';
import { type CurveName, canonicalName } from '../names.ts';

export interface LabArguments {
  /** A method's index, or another small number. */
  argument?: number;
  first?: bigint;
  second?: bigint;
  point?: Uint8Array;
  extra?: Uint8Array;
}

export interface LabCurve {
  name: CurveName;
  family: string;
  order: bigint;
  publicKeyBytes: number;
  call(labFunction: number, values: LabArguments): Reply;
}

/** Every integer goes to the core at this length. */
const INTEGER_BYTES = 72;

const openWasm = /* @__PURE__ */ lazyWasm(loadWasm);
const opened = /* @__PURE__ */ new Map<unknown, LabCurve>();

export function toLittleEndian(value: bigint, length: number): Uint8Array {
  const words = new BigUint64Array(Math.ceil(length / 8));
  for (let index = 0, rest = value; rest > 0n; index++, rest >>= 64n) {
    words[index] = rest;
  }
  return new Uint8Array(words.buffer, 0, length);
}

export const fromLittleEndian = (bytes: Uint8Array): bigint =>
  bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);

export function checkInteger(
  value: unknown,
  name: string,
  lowest: bigint,
  limit: bigint,
  limitName: string,
): bigint {
  if (typeof value !== 'bigint') {
    throw new TypeError(
      `${name} must be a bigint, but is ${typeof value}: convert it with BigInt()`,
    );
  }
  if (value < lowest || value >= limit) {
    throw invalidArgument(`${name} must be at least ${lowest} and below ${limitName}`);
  }
  return value;
}

function callOn(engine: Engine): LabCurve['call'] {
  const integer = (value?: bigint): Uint8Array =>
    value === undefined ? NO_BYTES : toLittleEndian(value, INTEGER_BYTES);
  return (labFunction, { argument = 0, first, second, point = NO_BYTES, extra = NO_BYTES }) =>
    engine.request(LAB, [
      Uint8Array.of(labFunction),
      Uint8Array.of(argument),
      integer(first),
      integer(second),
      point,
      extra,
    ]);
}

export function labCurve(spelling: unknown): LabCurve {
  const name = canonicalName(spelling);
  let curve = opened.get(name);
  if (curve === undefined) {
    const engine = selectEngine(name, () => openWasm(labFacts[name].instance));
    curve = { ...labFacts[name], name, order: BigInt(labFacts[name].order), call: callOn(engine) };
    opened.set(name, curve);
  }
  return curve;
}
