// Stands in for native.ts in browsers, in bundles and wherever else there is no addon to load.
import { XlineError } from '../errors.ts';

export const openNative = (_curve: string): XlineError =>
  new XlineError(
    'ENGINE_UNAVAILABLE',
    'this build of xline has no addon, which needs Node and the installed package',
  );
