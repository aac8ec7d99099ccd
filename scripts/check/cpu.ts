import { existsSync, readFileSync } from 'node:fs';

/** What Linux says that the processor has. Elsewhere it is empty. */
export const cpuFlags: string[] = existsSync('/proc/cpuinfo')
  ? readFileSync('/proc/cpuinfo', 'utf8').split(/\s+/)
  : [];

export const cpuHas = (...wanted: string[]): boolean =>
  wanted.every((flag) => cpuFlags.includes(flag));

export const hasIfma: boolean = cpuHas('avx512ifma', 'avx512vl');
