// What the figures were measured on.
import { availableParallelism, cpus } from 'node:os';

const ADDON = `../prebuilds/${process.platform}-${process.arch}/xline.node`;

/** @param {string | URL} path */
function textOrNothing(path) {
  // Not an import: startup.js loads this module before its clock starts.
  const { existsSync, readFileSync } = process.getBuiltinModule('node:fs');
  return existsSync(path) ? readFileSync(path, 'latin1') : '';
}

/** A virtual machine may give one name to several generations, so the numbers are added. */
export function processor() {
  const info = textOrNothing('/proc/cpuinfo');
  const [, family, model] = info.match(/^cpu family\s*: (\d+)\nmodel\s*: (\d+)/m) ?? [];
  const generation = family ? ` (family ${family}, model ${model})` : '';
  return `${cpus()[0].model.trim()}${generation}, ${availableParallelism()} cores`;
}

/** Compilers sign an ELF file. Clang comes first, since it links GCC's start files too. */
function addonCompiler() {
  const binary = textOrNothing(new URL(ADDON, import.meta.url));
  const [, clang] = binary.match(/clang version (\d+)/) ?? [];
  const [, gcc] = binary.match(/GCC: \([^)]*\) (\d+)/) ?? [];
  return clang ? `Clang ${clang}` : gcc && `GCC ${gcc}`;
}

export const machine = () =>
  [processor(), `Node ${process.versions.node}`, addonCompiler()].filter(Boolean).join(', ');
