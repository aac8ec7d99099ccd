// Tables 3 and 4 of Bos, Costello, Longa and Naehrig beside the lab's methods.
// Usage: npm run bench -- nums [pattern], where the pattern matches a security level.
import { curveNamed } from '../subjects.js';
import { publishTable, withRatio } from '../table.js';
import { timeInPasses } from '../timing.js';
import { methodSubject } from './methods.js';

/**
 * Table 3 by security level: thousands of Sandy Bridge cycles for a variable base, a fixed base and
 * a double scalar. The others are compared with the level's first curve.
 */
const TABLE_3 = {
  128: {
    w256mers: [281, 119, 288],
    w256mont: [280, 115, 287],
    ed256mont: [234, 93, 237],
    ed254mont: [196, 76, 198],
    ed256mers: [234, 95, 237],
    ed255mers: [226, 94, 228],
    m254mont: [224],
    m255mers: [245],
  },
  192: {
    w384mers: [744, 277, 761],
    w384mont: [795, 281, 812],
    ed384mont: [659, 243, 672],
    ed382mont: [591, 225, 605],
    ed384mers: [617, 231, 624],
    ed383mers: [596, 227, 607],
    m382mont: [672],
    m383mers: [666],
  },
  256: {
    w512mers: [1543, 517, 1592],
    w512mont: [1762, 576], // The scan lacks a digit of the third figure.
    w521mers: [1881],
    ed512mont: [1461, 504, 1507],
    ed510mont: [1338, 466, 1369],
    ed512mers: [1293, 446, 1320],
    ed511mers: [1241, 436, 1274],
    ed521mers: [1552],
    m510mont: [1496],
    m511mers: [1392],
    m521mers: [1729],
  },
};
const SCENARIOS = ['variable', 'fixed', 'double'];

/** Table 4's choices: a Weierstrass curve, an Edwards curve, and a ladder to pair with the latter. */
const TABLE_4 = {
  128: ['w256mont', 'ed254mont', 'm254mont'],
  192: ['w384mers', 'ed382mont', 'm382mont'],
  256: ['w512mers', 'ed511mers', 'm511mers'],
};

const pattern = new RegExp(process.argv[2] ?? '');
const levels = Object.keys(TABLE_3).filter((level) => pattern.test(level));
const cycles = Object.assign({}, ...levels.map((level) => TABLE_3[level]));
const names = Object.keys(cycles);

/** @param {string} name */
function subjectsFor(name) {
  const isLine = curveNamed(name).family === 'montgomery';
  const methods = isLine ? ['ladder'] : ['window', 'comb', 'interleave'];
  return methods.map((method) => methodSubject(name, method));
}

const measured = timeInPasses(names.map(subjectsFor), { passes: 6, rounds: 6 });
const times = Object.fromEntries(names.map((name, i) => [name, measured[i]]));

/** @param {string} level */
function multiplicationRows(level) {
  const curves = Object.keys(TABLE_3[level]);
  return curves.map((name) => [
    name,
    curveNamed(name).backend.kernel,
    ...SCENARIOS.flatMap((_, i) =>
      [cycles, times].map((costs) => withRatio(costs[name][i], costs[curves[0]][i])),
    ),
  ]);
}

/**
 * One key pair, one exchange, one signature and one verification.
 * @param {Record<string, number[]>} costs @param {string} curve @param {string} exchangeCurve
 */
function handshake(costs, curve, exchangeCurve = curve) {
  const [, fixed, double] = costs[curve];
  return costs[exchangeCurve][0] + 2 * fixed + double;
}

/** @param {string} level */
function handshakeRows(level) {
  const [weierstrass, edwards, line] = TABLE_4[level];
  return [[weierstrass], [edwards], [edwards, line]].map((curves) => [
    curves.join(' and '),
    ...[cycles, times].map((costs) =>
      withRatio(handshake(costs, ...curves), handshake(costs, weierstrass)),
    ),
  ]);
}

const UNITS = "The paper's figures are thousands of cycles, and ours are microseconds.";
publishTable({
  id: 'nums-multiplication',
  caption: UNITS,
  columns: ['curve', 'kernel', ...SCENARIOS.flatMap((scenario) => [`${scenario}: paper`, 'here'])],
  rows: levels.flatMap(multiplicationRows),
});
publishTable({
  id: 'nums-handshake',
  caption: UNITS,
  columns: ['curves', 'paper', 'here'],
  rows: levels.flatMap(handshakeRows),
});
