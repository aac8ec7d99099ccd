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

/** Valgrind and older processors run `ifma` as AVX2, with its products emulated. */
function targetOf(kernel: KernelName): string[] {
  const begin = (name: KernelName): string => `XL_TARGET_BEGIN("${X86_TARGETS[name]}")`;
  return kernel === 'ifma'
    ? ['#ifdef XL_EMULATE_NEWER_X86', begin('avx2'), '#else', begin(kernel), '#endif']
    : [begin(kernel)];
}

/** A C file that compiles `body` for a kernel's instruction set. */
export function kernelUnit(kernel: KernelName, body: string[]): string {
  const target = X86_TARGETS[kernel];
  const targeted = target ? [...targetOf(kernel), ...body, 'XL_TARGET_END'] : body;
  const vectors = [
    ...(kernel === 'vpclmul' ? ['#include <immintrin.h>'] : []),
    ...(kernel === 'avx2' || kernel === 'ifma' ? ['#define XL_VECTOR_BYTES 32'] : []),
  ];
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
