// Maps that belong to one family of curves.
import { asBytes, lengthOf } from '../bytes.ts';
import { invalidArgument, XlineError } from '../errors.ts';
import { LAB_ELLIGATOR_INVERSE, LAB_LEGENDRE, UNSUPPORTED } from '../generated/abi.ts';
import type { Bytes, BytesLike } from '../types.ts';
import { checkInteger, fromLittleEndian, labCurve, toLittleEndian } from './core.ts';
import { checkScalar } from './multiply.ts';

/** An affine point on a Legendre curve. */
export interface LegendrePoint {
  /** From 0 to p - 1. This is not the coordinate of a public key. */
  x: bigint;
  /** From 0 to p - 1. */
  y: bigint;
}

/** [k]P on a Kummer line's Legendre curve, by the ladder and y-recovery. */
export function legendreMultiply(
  curveName: string,
  k: bigint,
  point: LegendrePoint,
): LegendrePoint {
  const curve = labCurve(curveName);
  if (curve.family !== 'kummer') {
    throw invalidArgument(`${curve.name} is not a Kummer line`);
  }
  const length = curve.publicKeyBytes;
  const wire = (value: unknown, name: string): Uint8Array =>
    toLittleEndian(checkInteger(value, name, 0n, 256n ** BigInt(length), 'p'), length);
  const reply = curve.call(LAB_LEGENDRE, {
    first: checkScalar(curve, k, 'k'),
    point: wire(point?.x, 'x'),
    extra: wire(point?.y, 'y'),
  });
  if (typeof reply === 'number') {
    throw new XlineError(
      'INVALID_PUBLIC_KEY',
      'the point must be on the Legendre curve, with reduced coordinates, and neither 2 nor k may kill it',
    );
  }
  return {
    x: fromLittleEndian(reply.subarray(0, length)),
    y: fromLittleEndian(reply.subarray(length)),
  };
}

/**
 * The low root r of Elligator 2 for a key's x, in wire form, or `undefined` if there is none. This is
 * the bare map: it adds no torsion and no padding, so it hides nothing by itself.
 */
export function elligatorInverse(
  curveName: string,
  publicKey: BytesLike,
  branch: boolean | 0 | 1,
): Bytes | undefined {
  const curve = labCurve(curveName);
  const point = asBytes(publicKey, 'publicKey');
  if (![true, false, 0, 1].includes(branch)) {
    throw invalidArgument('branch must be 0, 1, false or true');
  }
  if (lengthOf(point) !== curve.publicKeyBytes) {
    throw new XlineError(
      'INVALID_PUBLIC_KEY',
      `a public key for ${curve.name} has ${curve.publicKeyBytes} bytes, not ${lengthOf(point)}`,
    );
  }
  const reply = curve.call(LAB_ELLIGATOR_INVERSE, { argument: Number(branch), point });
  if (reply === UNSUPPORTED) {
    throw invalidArgument(`${curve.name} has no Elligator map`);
  }
  return typeof reply === 'number' ? undefined : reply;
}
