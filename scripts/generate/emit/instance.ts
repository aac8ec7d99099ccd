// One translation unit for each curve and kernel.
import type { Plan } from '../families/family.ts';
import { type KernelName, X86_TARGETS } from '../kernels.ts';
import { bitLength } from '../math/integers.ts';
import { isRfcCurve } from '../rows.ts';
import { BANNER, defines, include, modulus } from './c.ts';

export const groupSymbol = (plan: Plan, kernel: KernelName): string =>
  `xl_group_${plan.row.name}_${kernel}`;

export const labSymbol = (plan: Plan, kernel: KernelName): string =>
  `xl_lab_${plan.row.name}_${kernel}`;

/** Lines that only an x86-64 compiler sees, if the kernel needs one. */
export const guardedFor = (kernel: KernelName, lines: string[]): string[] =>
  kernel in X86_TARGETS ? ['#ifdef __x86_64__', ...lines, '#endif'] : lines;

/** A C file that compiles `body` for a kernel's instruction set. */
export function kernelUnit(kernel: KernelName, body: string[]): string {
  const target = X86_TARGETS[kernel];
  const targeted = target ? [`XL_TARGET_BEGIN("${target}")`, ...body, 'XL_TARGET_END'] : body;
  const vectors = kernel === 'avx2' ? ['#include <immintrin.h>', '#define XL_VECTOR_BYTES 32'] : [];
  if (kernel === 'vpclmul') {
    vectors.push('#include <immintrin.h>');
  }
  const headers = ['base/bytes.h', 'base/once.h', 'integer/modular.h'].map(include);
  return [BANNER, ...headers, ...guardedFor(kernel, [...vectors, ...targeted]), ''].join('\n');
}

export function instanceSource(plan: Plan, kernel: KernelName): string {
  const order = BigInt(plan.row.order);
  return kernelUnit(kernel, [
    ...defines({
      INSTANCE_GROUP: groupSymbol(plan, kernel),
      INSTANCE_LAB: labSymbol(plan, kernel),
      IS_RFC_CURVE: Number(isRfcCurve(plan.row)),
      ORDER_BITS: bitLength(order),
    }),
    `static const xl_modulus ORDER = ${modulus(order)};`,
    ...plan.source(kernel),
  ]);
}
