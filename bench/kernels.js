// The default kernels against `avx2`, on a processor where they differ.
// Usage: npm run bench -- kernels [pattern]
import { curveNames } from 'xline';
import { curveNamed, MAIN_OPERATIONS, subjectsOf } from './subjects.js';
import { publishTable, withRatio } from './table.js';
import { timeInPasses } from './timing.js';

const OPERATIONS = { ...MAIN_OPERATIONS, 'exchange in a batch': 'batch.getSharedSecret' };
const SAMPLE = '^(x25519|ed25519|chs127|glv127d7|[mw](256|384|512)mers|p\\d+)$';

const pattern = new RegExp(process.argv[2] ?? SAMPLE);
const defaults = curveNames
  .filter((name) => pattern.test(name))
  .map(curveNamed)
  .filter(({ backend }) => ['ifma', 'avx2-adx', 'adx'].includes(backend.kernel));

// A curve reads the setting at its first use, so a second copy of the package can differ.
process.env.XLINE_KERNEL = 'avx2';
const { getCurve: getOnAvx2 } = await import(`${import.meta.resolve('xline')}?avx2`);

/** @param {import('xline').AnyCurve} curve */
const subjectPairs = (curve) =>
  Object.values(OPERATIONS).flatMap((operation) =>
    [curve, getOnAvx2(curve.name)].map((each) => subjectsOf(each)[operation]?.()),
  );

if (defaults.length === 0) {
  console.log('No curve that matches has another default than avx2 on this processor.');
} else {
  const times = timeInPasses(defaults.map(subjectPairs), { passes: 6, rounds: 5 });
  const headings = Object.keys(OPERATIONS);
  publishTable({
    id: defaults[0].backend.kernel === 'ifma' ? 'kernels-ifma' : 'kernels-half-width',
    caption: 'Microseconds per item, and in brackets the share of the time that `avx2` takes.',
    columns: ['curve', 'kernel', ...headings],
    rows: defaults.map(({ name, backend }, i) => [
      name,
      backend.kernel,
      ...headings.map((_, j) => withRatio(times[i][2 * j], times[i][2 * j + 1])),
    ]),
  });
}
