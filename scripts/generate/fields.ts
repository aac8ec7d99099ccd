// The field layer of an instance, on top of its kernel.
import { braces, defines, include, modulus } from './emit/c.ts';
import { type KernelName, primeKernel } from './kernels.ts';
import { foldOf } from './layout/shape.ts';
import type { Element, Field } from './math/field.ts';
import { bitLength, power } from './math/integers.ts';
import { rootChain } from './math/root-chain.ts';

export interface FieldCode {
  source: string[];
  /** The initialiser of an `fe`. */
  element(value: Element): string;
  /** The initialiser of an `fe4`. */
  lanes(values: Element[]): string;
}

export function fieldCode(field: Field, kernelName: KernelName): FieldCode {
  const { p } = field;
  const kernel = primeKernel(p, kernelName);
  const element = ([value]: Element): string => kernel.element(value);
  const chain = rootChain(p).map((step) => braces([step.base, step.squarings, step.factor]));
  const source = [
    ...defines({
      FP_BITS: bitLength(p),
      FP_FOLD: foldOf(p) ?? 0,
      FP_ROOT_CHAIN: braces(chain),
      FIELD_ZERO: element(field.zero),
      FIELD_ONE: element(field.one),
      HAS_VECTOR_LANES: Number(kernel.hasVectorLanes),
      ...(p % 8n === 5n && { FP_SQRT_MINUS_ONE: kernel.element(power(2n, (p - 1n) / 4n, p)) }),
    }),
    `static const xl_modulus FP_MODULUS = ${modulus(p)};`,
    ...kernel.source,
    include('field/prime.h'),
  ];
  return { source, element, lanes: (values) => kernel.lanes(values.map(([value]) => value)) };
}
