// Tables 2 and 3 of Yi et al. beside our measurement. XLINE_ENGINE picks the engine.
import { getCurve } from 'xline';
import { publishTable } from '../table.js';
import { meanCounts, timeMethods } from './methods.js';

const METHODS = ['ladder', 'djb', 'uniform3', 'nonuniform3', 'uniform4'];
const COMPARISONS = [
  ['uniform3', 'ladder'],
  ['nonuniform3', 'ladder'],
  ['nonuniform3', 'djb'],
];

/** The percentage of time saved in each comparison, for 128-bit primes in Magma. */
const PAPER = {
  glv127d7: { table: 2, saved: [11.2, 28.7, 8.5] },
  glv127j0: { table: 3, saved: [7.0, 24.2, 5.7] },
};

for (const [curve, { table, saved }] of Object.entries(PAPER)) {
  const times = timeMethods(curve, METHODS);
  publishTable({
    id: `chains-${curve}`,
    caption: `Mean counts and microseconds for ${curve} on ${getCurve(curve).backend.kernel}.`,
    columns: ['chain', 'doublings', 'additions', 'both', 'µs'],
    rows: METHODS.map((method) => [method, ...meanCounts(curve, method, 500), times[method]]),
  });
  publishTable({
    id: `chains-${curve}-saved`,
    caption: 'A negative saving is a loss.',
    columns: ['time saved', `Table ${table}`, 'here'],
    rows: COMPARISONS.map(([chain, against], i) => [
      `${chain} against ${against}`,
      `${saved[i].toFixed(1)}%`,
      `${(100 * (1 - times[chain] / times[against])).toFixed(1)}%`,
    ]),
  });
}
