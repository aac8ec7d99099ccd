// Separate copies of the package in one process, each held to one kernel.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const ROOT_BUNDLE = require.resolve('../../dist/node/index.cjs');

export const KERNEL_SETTINGS = ['', 'avx2', 'adx', 'portable', 'simd128'];

/** Every curve by name, from a copy that has loaded neither the addon nor any wasm yet. */
export function freshCopy() {
  delete require.cache[ROOT_BUNDLE];
  const { curveNames, getCurve } = require(ROOT_BUNDLE);
  return Object.fromEntries(
    curveNames.map((name) => [name, getCurve(name, { minSecurityLevel: 0 })]),
  );
}

/** Runs `action` with some environment variables changed. */
export function withEnvironment(changes, action) {
  const before = Object.keys(changes).map((name) => [name, process.env[name]]);
  Object.assign(process.env, changes);
  try {
    return action();
  } finally {
    for (const [name, value] of before) {
      process.env[name] = value ?? '';
    }
  }
}

const copies = KERNEL_SETTINGS.map((setting) => ({ setting, copy: freshCopy() }));

/** The curve once for each kernel that this machine can run it on. */
export function onEveryKernel(name) {
  const byKernel = new Map();
  for (const { setting, copy } of copies) {
    try {
      withEnvironment({ XLINE_KERNEL: setting }, () =>
        byKernel.set(copy[name].backend.kernel, copy[name]),
      );
    } catch (error) {
      if (!/this processor lacks/.test(error.message)) {
        throw error;
      }
    }
  }
  return [...byKernel.values()];
}

/** The curve on the addon, if there is one, and on wasm. */
export function onBothEngines(curve) {
  return curve.backend.engine === 'native' ? [curve, curve.withEngine('wasm')] : [curve];
}
