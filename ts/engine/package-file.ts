import { XlineError } from '../errors.ts';

/** A file of this package. From a copy in someone's bundle, the path would lead outside it. */
export function packageFile(path: string): URL {
  if (!/\/dist\/node\/[^/]+$/.test(import.meta.url)) {
    throw new XlineError(
      'ENGINE_UNAVAILABLE',
      'this bundle lacks the addon and the wasm: a bundler must leave xline external or resolve it with the "module" condition',
    );
  }
  return new URL(`../../${path}`, import.meta.url);
}
