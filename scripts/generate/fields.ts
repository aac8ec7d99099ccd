// The field layer of an instance, on top of its kernel.
import { braces, defines, include, modulus } from './emit/c.ts';
import { type KernelName, primeKernel } from './kernels.ts';
import { foldOf } from './layout/shape.ts';
import type { Element, Field } from './math/field.ts';
import { bitLength, power } from './math/integers.ts';
import { rootChain } from './math/root-chain.ts';
import { quadraticKernel } from './quadratic-kernels.ts';

export interface FieldCode {
  source: string[];
  /** The initialiser of an `fe`. */
  element(value: Element): string;
  /** The initialiser of an `fe4`. */
  lanes(values: Element[]): string;
}

export interface FieldKernel extends FieldCode {
  hasVectorLanes: boolean;
}

function primeField(p: bigint, kernelName: KernelName): FieldKernel {
  const kernel = primeKernel(p, kernelName);
  return {
    ...kernel,
    element: ([value]) => kernel.element(value),
    lanes: (values) => kernel.lanes(values.map(([value]) => value)),
  };
}

export function fieldCode(field: Field, kernelName: KernelName): FieldCode {
  const { p } = field;
  const kernel = field.degree === 1 ? primeField(p, kernelName) : quadraticKernel(p, kernelName);
  const { element, lanes } = kernel;
  const chain = rootChain(p).map((step) => braces([step.base, step.squarings, step.factor]));
  const source = [
    ...defines({
      FP_BITS: bitLength(p),
      FP_FOLD: foldOf(p) ?? 0,
      FP_ROOT_CHAIN: braces(chain),
      FIELD_ZERO: element(field.zero),
      FIELD_ONE: element(field.one),
      HAS_VECTOR_LANES: Number(kernel.hasVectorLanes),
      ...(p % 8n === 5n && { FP_SQRT_MINUS_ONE: element(field.of(power(2n, (p - 1n) / 4n, p))) }),
    }),
    `static const xl_modulus FP_MODULUS = ${modulus(p)};`,
    ...kernel.source,
    include(`field/${field.degree === 1 ? 'prime' : 'quadratic'}.h`),
  ];
  return { source, element, lanes };
}
