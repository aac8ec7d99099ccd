// Tables 1 and 2 of Costello, Hisil and Smith beside our measurement. XLINE_ENGINE picks the engine.
import { getCurve } from 'xline';
import { publishTable } from '../table.js';
import { meanCounts, timeMethods } from './methods.js';

const CURVE = 'chs127';

/** Mean DBL, ADD and DBLADD, and cycles on Ivy Bridge. */
const PAPER = {
  ladder: { counts: '1, 0, 253', cycles: 152_000 },
  djb: { counts: '1, 128, 127', cycles: 145_000 },
  ak: { counts: '1, 1, 179.6', cycles: 130_000 },
  prac: { counts: '0.2, 113.8, 73.4', cycles: 110_000 },
};

const times = timeMethods(CURVE, Object.keys(PAPER));
publishTable({
  id: 'q-curve',
  caption: `The kernel is ${getCurve(CURVE).backend.kernel}.`,
  columns: [
    'chain',
    'paper: DBL, ADD, DBLADD',
    'here',
    'paper: cycles',
    'of ladder',
    'here: µs',
    'of our ladder',
  ],
  rows: Object.entries(PAPER).map(([method, { counts, cycles }]) => [
    method,
    counts,
    meanCounts(CURVE, method).join(', '),
    cycles,
    (cycles / PAPER.ladder.cycles).toFixed(2),
    times[method],
    (times[method] / times.ladder).toFixed(2),
  ]),
});
