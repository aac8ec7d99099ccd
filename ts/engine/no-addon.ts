// Stands in for addon.ts in browsers, in bundles and wherever else there is no addon to load.
import type { Addon } from './addon.ts';

export function loadAddon(): Addon {
  throw new Error('this build of xline has no addon, which needs Node and the installed package');
}

export const environment = (_name: string): string => '';

export const coreCount = (): number => 1;
