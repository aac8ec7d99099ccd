// The main operations of every curve on both engines. Usage: npm run bench -- curves [pattern]
import { curveNames } from 'xline';
import { curveNamed, MAIN_OPERATIONS, subjectsOf } from './subjects.js';
import { publishTable } from './table.js';
import { timeInPasses } from './timing.js';

const pattern = new RegExp(process.argv[2] ?? '');
const curves = curveNames.filter((name) => pattern.test(name)).map(curveNamed);

/** @param {import('xline').AnyCurve} curve */
const mainSubjects = (curve) =>
  Object.values(MAIN_OPERATIONS).map((operation) => subjectsOf(curve)[operation]?.());

const times = timeInPasses(
  curves.map((curve) => [curve, curve.withEngine('wasm')].flatMap(mainSubjects)),
  { passes: 6, rounds: 5 },
);

const headings = Object.keys(MAIN_OPERATIONS);
publishTable({
  id: 'curves',
  caption: 'Times are microseconds.',
  columns: ['curve', 'kernel', ...headings, ...headings.map((heading) => `wasm ${heading}`)],
  rows: curves.map((curve, i) => [curve.name, curve.backend.kernel, ...times[i]]),
});
