import { defineConfig } from 'vitest/config';
import { hasHalfWidthVectors, hasIfma } from '../scripts/check/cpu.ts';

const shared = {
  testTimeout: 120_000,
  hookTimeout: 600_000,
  isolate: false,
  passWithNoTests: Boolean(process.env.XLINE_CURVES),
};

/** What must hold on every kernel. A kernel setting caps the choice, so the default is the best. */
const onKernel = (name, env) => ({
  test: { ...shared, name, env, include: ['vectors/*.test.js', 'curves/**/*.test.js'] },
});

export default defineConfig({
  root: import.meta.dirname,
  test: {
    // Vitest would leave one core idle.
    maxWorkers: '100%',
    // The package is loaded as users load it, not transformed.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      // With half-width vectors the default is `avx2` or `adx` in turn, so those two stand for it.
      ...(hasHalfWidthVectors ? [] : [onKernel('default', {})]),
      // On these processors the default hides this kernel.
      ...(hasIfma || hasHalfWidthVectors ? [onKernel('avx2', { XLINE_KERNEL: 'avx2' })] : []),
      onKernel('adx', { XLINE_KERNEL: 'adx' }),
      onKernel('portable', { XLINE_KERNEL: 'portable' }),
      onKernel('wasm', { XLINE_ENGINE: 'wasm' }),
      {
        test: {
          ...shared,
          name: 'package',
          include: ['{api,keys,native,project,properties,examples}/**/*.test.js'],
        },
      },
    ].map((project) => ({ extends: true, ...project })),
  },
});
