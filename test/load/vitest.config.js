// Load tests, which take minutes. `npm test` leaves them out, and XLINE_LOAD=quick scales them down.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: import.meta.dirname,
  test: {
    include: ['*.test.js'],
    // Each file measures the memory and processor time of a process of its own.
    pool: 'forks',
    execArgv: ['--expose-gc'],
    maxWorkers: 2,
    testTimeout: 3_600_000,
    disableConsoleIntercept: true,
    server: { deps: { external: [/\/dist\//] } },
  },
});
