// The main operations of every curve on both engines. Usage: npm run bench -- curves [pattern]
import { curveNames } from 'xline';
import { curveNamed, subjectsOf } from './subjects.js';
import { publishTable } from './table.js';
import { timeInPasses } from './timing.js';

/** By heading. */
const OPERATIONS = {
  keygen: 'keygen',
  exchange: 'getSharedSecret',
  sign: 'signer.sign',
  verify: 'verify',
};

const pattern = new RegExp(process.argv[2] ?? '');
const curves = curveNames.filter((name) => pattern.test(name)).map(curveNamed);

/** @param {import('xline').AnyCurve} curve */
const mainSubjects = (curve) =>
  Object.values(OPERATIONS).map((operation) => subjectsOf(curve)[operation]?.());

const times = timeInPasses(
  curves.map((curve) => [curve, curve.withEngine('wasm')].flatMap(mainSubjects)),
  { passes: 6, rounds: 5 },
);

const headings = Object.keys(OPERATIONS);
publishTable({
  id: 'curves',
  caption: 'Times are microseconds.',
  columns: ['curve', 'kernel', ...headings, ...headings.map((heading) => `wasm ${heading}`)],
  rows: curves.map((curve, i) => [curve.name, curve.backend.kernel, ...times[i]]),
});
