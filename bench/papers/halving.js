// Tables 4 and 6 of Fong, Hankerson, Lopez and Menezes, "Field inversion and point halving
// revisited", beside the same algorithms here. XLINE_ENGINE and XLINE_KERNEL choose what is timed.
import { randomBytes } from 'node:crypto';
import { curveNames, getCurve } from 'xline';
import { binaryField, multiply, multiplyAdd } from 'xline/lab';
import { machine, printTable } from '../report.js';
import { cycle } from '../subjects.js';
import { timeTogether } from '../timing.js';

const DEGREES = { b163: 163, b233: 233 };
const ROUNDS = 50;

// Each row is a label, what to time, and the paper's microseconds on B-163 and B-233. These are
// for an 800 MHz Pentium III with Intel's compiler. A cell that the scan garbles is left out.
const TABLE_4 = [
  ['multiplication, comb', 'mul comb', 1.3, 2.3],
  ['multiplication, kernel', 'mul'],
  ['Euclidean algorithm', 'invert eea', 10.6, 18.8],
  ['binary Euclidean algorithm', 'invert bea', 16.0, 28.9],
  ['almost inverse', 'invert aia', 11.1, 20.1],
  ['Itoh-Tsujii', 'invert itoh-tsujii'],
  ['division, Euclidean', 'divide eea'],
  ['division, binary Euclidean', 'divide bea'],
  ['division, almost inverse', 'divide aia'],
];
const PAPER_INVERSION_RATIOS = [8.0, 8.2];

const TABLE_6 = [
  ['multiplication, comb', 'mul comb', 1.32],
  ['inversion, Algorithm 3.1', 'invert eea', 10.55, 18.75],
  ['square root', 'sqrt'],
  ['solve x^2 + x = c', 'half-trace'],
  ['double', 'double', 6.4, 10.4],
  ['halve', 'halve', 3.08, 3.95],
  ['kP, halving, Algorithm 4.14', 'halve-rl', 1062],
  ['kP, halving, Algorithm 4.15', 'halve-lr', 1046],
  ['kP, doubling, Algorithm 4.12', 'wnaf', 1477],
  ['kP, ladder', 'ladder'],
  ['kP + lQ, halving', 'interleave-halve', 1431],
  ['kP + lQ, doubling', 'interleave', 1769, 4075],
];
/** The percentages of time that halving saves, from the paper's conclusions. */
const PAPER_SAVINGS = { kP: [29, 36], 'kP + lQ': [19, 24] };

const randomBits = (bits) => BigInt.asUintN(bits, BigInt(`0x${randomBytes(32).toString('hex')}`));

/** Microseconds for everything that the tables name, on one curve. @param {string} name */
function measure(name) {
  const field = binaryField(name);
  const element = cycle(() => randomBits(DEGREES[name]));
  const scalar = cycle(() => randomBits(DEGREES[name] - 1));
  const point = getCurve(name, { minSecurityLevel: 0 }).keygen().publicKey;
  const subjectFor = (what) => {
    if (what.startsWith('interleave')) {
      return { run: (i) => multiplyAdd(name, scalar(i), scalar(i + 1), point, what) };
    }
    if (['ladder', 'wnaf', 'halve-rl', 'halve-lr'].includes(what)) {
      return { run: (i) => multiply(name, scalar(i), point, what) };
    }
    return { run: (i) => field.chain(what, element(i), element(i + 1)), items: field.chainLength };
  };
  const timed = [...new Set([...TABLE_4, ...TABLE_6].map(([, what]) => what))];
  // One call with a single step shows what a chain's call costs, which is then taken off.
  const oneStep = { run: (i) => field.trace(element(i)), items: field.chainLength };
  const subjects = timed.map(subjectFor);
  const [overhead, ...times] = timeTogether([oneStep, ...subjects], ROUNDS);
  const net = (i) => (subjects[i].items === undefined ? times[i] : times[i] - overhead);
  return { overhead, ...Object.fromEntries(timed.map((what, i) => [what, net(i)])) };
}

const names = Object.keys(DEGREES);
if (!names.every((name) => curveNames.includes(name))) {
  throw new Error(`this benchmark needs a build with ${names.join(' and ')}`);
}
const measured = names.map(measure);

/** A label, then the paper's figure and ours for each curve. */
const line = (label, paper, ours) => [
  label,
  ...measured.flatMap((times, i) => [`${paper[i] ?? ''}`, `${Number(ours(times).toPrecision(3))}`]),
];
const timeLine = ([label, what, ...paper]) => line(label, paper, (times) => times[what]);
const bestEuclid = (times) =>
  Math.min(...['eea', 'bea', 'aia'].map((method) => times[`invert ${method}`]));
const saving = (halving, doubling) => Math.round(100 * (1 - halving / doubling));

const columns = {
  operation: 34,
  'B-163 paper': 11,
  'B-163 xline': 11,
  'B-233 paper': 11,
  'B-233 xline': 11,
};
const { kernel } = getCurve('b233').backend;
const overhead = Math.max(...measured.map((times) => times.overhead)).toFixed(4);
console.log(`${machine()}, kernel ${kernel}. Times are microseconds.`);
console.log(`Single operations are timed in chains, less ${overhead} a step for the call.`);

console.log('\nTable 4: inversion against multiplication\n');
printTable(columns, [
  ...TABLE_4.map(timeLine),
  line('I/M, best Euclid over comb', PAPER_INVERSION_RATIOS, (t) => bestEuclid(t) / t['mul comb']),
  line('I/M, Itoh-Tsujii over kernel', [], (t) => t['invert itoh-tsujii'] / t.mul),
]);

console.log('\nTable 6: halving against doubling\n');
printTable(columns, [
  ...TABLE_6.map(timeLine),
  line('saved by halving in kP, %', PAPER_SAVINGS.kP, (t) =>
    saving(Math.min(t['halve-rl'], t['halve-lr']), t.wnaf),
  ),
  line('saved by halving in kP + lQ, %', PAPER_SAVINGS['kP + lQ'], (t) =>
    saving(t['interleave-halve'], t.interleave),
  ),
]);
