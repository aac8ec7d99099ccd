// Slow tests that need the tools of .ci/install-checks. `npm test` leaves them out.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: import.meta.dirname,
  test: {
    include: ['*.test.js'],
    globalSetup: 'pack.js',
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 600_000,
    server: { deps: { external: [/\/dist\//, /\/examples\//, /\/node_modules\//] } },
  },
});
