// Tables 4 and 6 of Fong, Hankerson, López and Menezes, "Field inversion and point halving
// revisited", beside the same algorithms on both engines.
import { callInChild } from '../child.js';
import { curveNamed } from '../subjects.js';
import { publishTable } from '../table.js';

const CURVES = { b163: 'B-163', b233: 'B-233' };
const ENGINES = ['native', 'wasm'];
const TIMES = new URL('binary-times.js', import.meta.url);

// Each row is a label, what to time, and the paper's microseconds on B-163 and B-233. These are
// for an 800 MHz Pentium III with Intel's compiler. A question mark is a cell that the scan garbles.
const TABLE_4 = [
  ['multiplication, comb', 'mul comb', '1.3', '2.3'],
  ['multiplication, kernel', 'mul'],
  ['Euclidean algorithm', 'invert eea', '10.6', '18.8'],
  ['binary Euclidean algorithm', 'invert bea', '16.0', '28.9'],
  ['almost inverse', 'invert aia', '11.1', '20.1'],
  ['Itoh–Tsujii', 'invert itoh-tsujii'],
  ['division, Euclidean', 'divide eea'],
  ['division, binary Euclidean', 'divide bea'],
  ['division, almost inverse', 'divide aia'],
];
const PAPER_INVERSION_RATIOS = ['8.0', '8.2'];

const TABLE_6 = [
  ['square root', 'sqrt', '?', '?'],
  ['solve x² + x = c', 'half-trace', '?', '?'],
  ['double', 'double', '6.40', '10.4'],
  ['halve', 'halve', '3.08', '3.95'],
  ['kP, halving, Algorithm 4.14', 'halve-rl', '1062', '?'],
  ['kP, halving, Algorithm 4.15', 'halve-lr', '1046', '?'],
  ['kP, doubling, Algorithm 4.12', 'wnaf', '1477', '?'],
  ['kP, ladder', 'ladder'],
  ['kP + lQ, halving', 'interleave-halve', '1431', '?'],
  ['kP + lQ, doubling', 'interleave', '1769', '4075'],
];
/** The percentages of time that halving saves, from the paper's conclusions. */
const PAPER_SAVINGS = { kP: ['29', '36'], 'kP + lQ': ['19', '24'] };

const KERNEL_CASES = [
  ['b163', 'getSharedSecret'],
  ['b233', 'getSharedSecret'],
  ['b233', 'sign'],
  ['b233', 'verify'],
  ['b283', 'getSharedSecret'],
];

/** @typedef {Record<string, number>} Times */

const timed = [...TABLE_4, ...TABLE_6].map(([, what]) => what);
/** By curve, then by engine. @type {Times[][]} */
const measured = Object.keys(CURVES).map((curve) =>
  ENGINES.map((engine) => callInChild({ XLINE_ENGINE: engine }, TIMES, 'timeLab', curve, timed)),
);

/**
 * A label, then the paper's figure and ours for each curve.
 * @param {string} label @param {string[]} paper @param {(times: Times) => number} ours
 */
const line = (label, paper, ours) => [
  label,
  ...measured.flatMap((engines, i) => [
    paper[i] ?? '–',
    ...engines.map((times) => `${Number(ours(times).toPrecision(3))}`),
  ]),
];
/** @param {string[]} row */
const timeLine = ([label, what, ...paper]) => line(label, paper, (times) => times[what]);
/** @param {Times} times */
const bestEuclid = (times) =>
  Math.min(...['eea', 'bea', 'aia'].map((method) => times[`invert ${method}`]));
/** @param {number} time @param {number} against */
const saving = (time, against) => Math.round(100 * (1 - time / against));

const { kernel } = curveNamed('b233').withEngine('native').backend;
const caption = `Times are microseconds, and the native kernel is ${kernel}.`;
const columns = [
  'operation',
  ...Object.values(CURVES).flatMap((name) => [`${name} paper`, ...ENGINES]),
];

publishTable({
  id: 'halving-inversion',
  caption,
  columns,
  rows: [
    ...TABLE_4.map(timeLine),
    line(
      'I/M, best Euclid over comb',
      PAPER_INVERSION_RATIOS,
      (t) => bestEuclid(t) / t['mul comb'],
    ),
    line('I/M, Itoh–Tsujii over kernel', [], (t) => t['invert itoh-tsujii'] / t.mul),
  ],
});

publishTable({
  id: 'halving-multiplication',
  caption,
  columns,
  rows: [
    ...TABLE_6.map(timeLine),
    line('saved by halving in kP, %', PAPER_SAVINGS.kP, (t) =>
      saving(Math.min(t['halve-rl'], t['halve-lr']), t.wnaf),
    ),
    line('saved by halving in kP + lQ, %', PAPER_SAVINGS['kP + lQ'], (t) =>
      saving(t['interleave-halve'], t.interleave),
    ),
  ],
});

if (kernel === 'vpclmul') {
  const [single, paired] = ['clmul', 'vpclmul'].map((each) =>
    callInChild({ XLINE_KERNEL: each }, TIMES, 'timeApi', KERNEL_CASES),
  );
  publishTable({
    id: 'halving-kernels',
    caption: 'Times are microseconds.',
    columns: ['curve', 'operation', 'clmul', 'saved by vpclmul, %'],
    rows: KERNEL_CASES.map((labels, i) => [
      ...labels,
      single[i],
      `${saving(paired[i], single[i])}`,
    ]),
  });
}
