import { existsSync, readFileSync } from 'node:fs';

/** What Linux says of the processor. Elsewhere it is empty. */
const cpuInfo: string = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';

export const cpuFlags: string[] = cpuInfo.match(/\S+/g) ?? [];

export const cpuHas = (...wanted: string[]): boolean =>
  wanted.every((flag) => cpuFlags.includes(flag));

export const hasIfma: boolean = cpuHas('avx512ifma', 'avx512vl');

const numberOf = (field: string): number =>
  Number(cpuInfo.match(new RegExp(`^${field}\\s*: (\\d+)`, 'm'))?.[1]);

/** Zen 1 and Zen+. Zen 2 is of the same family, from model 48 on. */
export const hasHalfWidthVectors: boolean = numberOf('cpu family') === 23 && numberOf('model') < 48;
