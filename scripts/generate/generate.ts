// Writes native/generated and ts/generated from the rows.
import { readdirSync, rmSync } from 'node:fs';
import { fromRoot, writeIfChanged } from '../build/files.ts';
import { compiledKernels, nativeKernels } from './dispatch.ts';
import { equationsSource } from './emit/equations.ts';
import { instanceSource } from './emit/instance.ts';
import { registrySource } from './emit/registry.ts';
import { abiSource, curveSource, rootSource, rowsSource, tableSource } from './emit/typescript.ts';
import type { Plan } from './families/family.ts';
import type { KernelName } from './kernels.ts';
import { plan } from './plan.ts';
import { selectedRows } from './rows.ts';

const ABI_HEADERS = ['native/abi/xline.h', 'native/lab/lab.h'].map((path) => fromRoot(path));
const CORE_LAYERS = ['base', 'hash', 'integer', 'scheme', 'abi', 'lab'];

/** The C files that are compiled once for all curves. */
export function coreSources(): string[] {
  return CORE_LAYERS.flatMap((layer) =>
    readdirSync(fromRoot('native', layer))
      .filter((name) => name.endsWith('.c'))
      .sort()
      .map((name) => `native/${layer}/${name}`),
  );
}

export const instancePath = ({ row }: Plan, kernel: KernelName): string =>
  `native/generated/instances/${row.name}_${kernel}.c`;

export const wasmRegistryPath = (name: string): string =>
  `native/generated/wasm/${name}_registry.c`;

/** Every C file of the addon. */
export function nativeSources(plans: Plan[]): string[] {
  const instances = plans.flatMap((each) =>
    compiledKernels(nativeKernels(each.row)).map((kernel) => instancePath(each, kernel)),
  );
  return [...coreSources(), 'native/generated/registry.c', ...instances];
}

/** A narrowed build drops the other entry points. The rest stay, since checks run side by side. */
function removeOtherCurves(plans: Plan[]): void {
  const wanted = plans.map(({ row }) => `${row.name}.ts`);
  for (const name of readdirSync(fromRoot('ts/generated/curves'))) {
    if (!wanted.includes(name)) {
      rmSync(fromRoot('ts/generated/curves', name));
    }
  }
}

export function generate(): Plan[] {
  const plans = selectedRows().map(plan);
  for (const each of plans) {
    for (const kernel of compiledKernels([...nativeKernels(each.row), 'simd128'])) {
      writeIfChanged(instancePath(each, kernel), instanceSource(each, kernel));
    }
    writeIfChanged(
      wasmRegistryPath(each.row.name),
      registrySource([each], () => ['simd128'], { api: true, lab: false }),
    );
    writeIfChanged(`ts/generated/curves/${each.row.name}.ts`, curveSource(each));
  }
  writeIfChanged(
    'native/generated/registry.c',
    registrySource(plans, (each) => nativeKernels(each.row), { api: true, lab: true }),
  );
  writeIfChanged(
    'native/generated/sources.gypi',
    JSON.stringify({ sources: nativeSources(plans).map((path) => `../../${path}`) }, null, 2),
  );
  writeIfChanged(
    wasmRegistryPath('lab'),
    registrySource(plans, () => ['simd128'], { api: false, lab: true }),
  );
  writeIfChanged('ts/generated/abi.ts', abiSource(ABI_HEADERS));
  writeIfChanged('ts/generated/rows.ts', rowsSource(plans));
  writeIfChanged('ts/generated/table.ts', tableSource(plans));
  writeIfChanged('ts/generated/root.ts', rootSource(plans));
  writeIfChanged('ts/generated/equations.ts', equationsSource(plans.map(({ row }) => row)));
  removeOtherCurves(plans);
  return plans;
}
