// Scalar multiplication by a named method.
import { asBytes, lengthOf, NO_BYTES } from '../bytes.ts';
import { invalidArgument, XlineError } from '../errors.ts';
import {
  LAB_CHECK_ORDER,
  LAB_COUNT_BYTES,
  LAB_DESCRIBE,
  LAB_MULTIPLY_ADD,
  LAB_MULTIPLY_BASE,
  LAB_RUN,
} from '../generated/abi.ts';
import type { Bytes, BytesLike } from '../types.ts';
import { checkInteger, type LabCurve, labCurve } from './core.ts';

/** One of the papers' algorithms. */
export interface Method {
  /** What to pass as the method, such as `ladder`. */
  name: string;
  /** The function that takes this method. */
  operation: 'multiply' | 'multiplyAdd';
  /** If false, the method is for public scalars only. */
  constantTime: boolean;
}

/** The group operations that a multiplication spends. */
export interface OperationCounts {
  /** Doublings on their own. */
  dbl: number;
  /** Additions on their own, full or differential. */
  add: number;
  /** Steps in which a doubling and a differential addition share work. */
  dblAdd: number;
  /** Point halvings, on binary curves. */
  halve: number;
}

interface CoreMethod extends Method {
  index: number;
  isForGenerator: boolean;
}

const LONGEST_POINT = 255;

const described = /* @__PURE__ */ new Map<LabCurve, CoreMethod[]>();
/** Checking a point's order costs a multiplication, so a timing loop on one point checks it once. */
let lastChecked: { curve: LabCurve; point: Uint8Array } | undefined;

function methodsOf(curve: LabCurve): CoreMethod[] {
  const list = described.get(curve) ?? [];
  while (!described.has(curve)) {
    const reply = curve.call(LAB_DESCRIBE, { argument: list.length });
    if (typeof reply === 'number') {
      described.set(curve, list);
    } else {
      list.push({
        name: new TextDecoder().decode(reply.subarray(2, reply.indexOf(0, 2))),
        operation: reply[0] === LAB_MULTIPLY_ADD ? 'multiplyAdd' : 'multiply',
        constantTime: reply[1] === 1,
        index: list.length,
        isForGenerator: reply[0] === LAB_MULTIPLY_BASE,
      });
    }
  }
  return list;
}

function findMethod(curve: LabCurve, name: unknown, operation?: Method['operation']): CoreMethod {
  const offered = methodsOf(curve).filter(
    (method) => method.operation === (operation ?? method.operation),
  );
  const method = offered.find((each) => each.name === name);
  if (method === undefined) {
    const names = offered.map((each) => each.name).join(', ') || 'none';
    throw invalidArgument(
      `that is not a method of ${operation ?? 'the lab'} on ${curve.name}, which has: ${names}`,
    );
  }
  return method;
}

const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

function readPoint(curve: LabCurve, value: unknown): Uint8Array {
  if (value === undefined) {
    return NO_BYTES;
  }
  const given = asBytes(value, 'point');
  const point = lengthOf(given) > LONGEST_POINT ? NO_BYTES : new Uint8Array(given);
  if (lastChecked?.curve !== curve || !sameBytes(lastChecked.point, point)) {
    if (typeof curve.call(LAB_CHECK_ORDER, { point }) === 'number') {
      throw new XlineError(
        'INVALID_PUBLIC_KEY',
        `the point must have order n, and be a ${curve.publicKeyBytes}-byte public key for ${curve.name}`,
      );
    }
    lastChecked = { curve, point };
  }
  return point;
}

export const checkScalar = (curve: LabCurve, value: unknown, name: string, lowest = 1n): bigint =>
  checkInteger(value, name, lowest, curve.order, 'the group order');

function run(
  curve: LabCurve,
  method: CoreMethod,
  first: bigint,
  second?: bigint,
  point?: Uint8Array,
): Bytes {
  const reply = curve.call(LAB_RUN, { argument: method.index, first, second, point });
  if (typeof reply === 'number') {
    throw invalidArgument('the result is the identity, which has no public-key form');
  }
  return reply;
}

const pointIn = (curve: LabCurve, reply: Bytes): Bytes =>
  reply.slice(LAB_COUNT_BYTES, LAB_COUNT_BYTES + curve.publicKeyBytes);

/** The methods that a curve offers. */
export const methods = (curve: string): Method[] =>
  methodsOf(labCurve(curve)).map(({ name, operation, constantTime }) => ({
    name,
    operation,
    constantTime,
  }));

/** [k]P, for 0 < k < n and P of order n in public-key form. `undefined` stands for the generator. */
export function multiply(
  curveName: string,
  k: bigint,
  point: BytesLike | undefined,
  methodName: string,
): Bytes {
  const curve = labCurve(curveName);
  const method = findMethod(curve, methodName, 'multiply');
  const scalar = checkScalar(curve, k, 'k');
  const base = readPoint(curve, point);
  const multiplyBy = (by: CoreMethod, factor: bigint): Bytes =>
    pointIn(curve, run(curve, by, factor, undefined, base));
  // The first method takes any point, and [1]P is P in its default form.
  if (
    method.isForGenerator &&
    base !== NO_BYTES &&
    !sameBytes(multiplyBy(methodsOf(curve)[0], 1n), multiplyBy(method, 1n))
  ) {
    throw invalidArgument(
      `${method.name} multiplies the generator only: pass undefined as the point`,
    );
  }
  return multiplyBy(method, scalar);
}

/** [k1]G + [k2]P, for scalars from 0 to n - 1. */
export function multiplyAdd(
  curveName: string,
  k1: bigint,
  k2: bigint,
  point: BytesLike | undefined,
  methodName: string,
): Bytes {
  const curve = labCurve(curveName);
  const method = findMethod(curve, methodName, 'multiplyAdd');
  return pointIn(
    curve,
    run(
      curve,
      method,
      checkScalar(curve, k1, 'k1', 0n),
      checkScalar(curve, k2, 'k2', 0n),
      readPoint(curve, point),
    ),
  );
}

/** What a method spends on [k]G. A method of `multiplyAdd` takes k for both scalars. */
export function countOperations(curveName: string, k: bigint, methodName: string): OperationCounts {
  const curve = labCurve(curveName);
  const scalar = checkScalar(curve, k, 'k');
  const [dbl, add, dblAdd, halve] = new Uint32Array(
    run(curve, findMethod(curve, methodName), scalar, scalar).buffer,
    0,
    4,
  );
  return { dbl, add, dblAdd, halve };
}
