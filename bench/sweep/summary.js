// What is worst in the sweep's saved times. Usage: npm run bench -- sweep-summary [rows to list]
import { markdownTable, publishTable } from '../table.js';
import { CHECKS, compare } from './findings.js';
import { savedResults } from './store.js';

const listed = Number(process.argv[2] ?? 20);
if (!Number.isInteger(listed) || listed < 0) {
  throw new Error(`the number of rows to list must be a whole number, not ${process.argv[2]}`);
}
const results = savedResults();
if (results.length === 0) {
  throw new Error('no times are saved: run `npm run bench -- sweep` first');
}

/** @template T @param {T[]} values */
const distinct = (values) => [...new Set(values)];

const places = distinct(results.map((result) => result.place));

/** @typedef {ReturnType<typeof compare>} Comparisons */

/** @param {string} title @param {Comparisons} comparisons */
function printWorst(title, comparisons) {
  const findings = comparisons.filter((each) => each.isFinding);
  const rows = findings
    .slice(0, listed)
    .map((each) => [
      each.place,
      each.curve,
      each.name,
      each.time,
      each.against,
      each.ratio.toFixed(2),
    ]);
  console.log(`${title}: the worst ${rows.length} of ${findings.length}\n`);
  console.log(
    `${markdownTable({ columns: ['place', 'curve', 'case', 'µs', 'against', 'ratio'], rows })}\n`,
  );
}

/** @param {string} title @param {Comparisons} comparisons */
const summaryRows = (title, comparisons) =>
  places.flatMap((place) => {
    const here = comparisons.filter((each) => each.place === place);
    const count = `${here.filter((each) => each.isFinding).length} of ${here.length}`;
    return here
      .slice(0, 1)
      .map((worst) => [
        title,
        place,
        count,
        `${worst.curve} ${worst.name}`,
        worst.ratio.toFixed(2),
      ]);
  });

const rows = [];
for (const [title, check] of Object.entries(CHECKS)) {
  const comparisons = compare(check, results);
  printWorst(title, comparisons);
  rows.push(...summaryRows(title, comparisons));
}

const coverage = places.map(
  (place) => `${results.filter((result) => result.place === place).length} on ${place}`,
);
// The places share the first parts of their hardware lines.
const hardware = distinct(results.flatMap((result) => result.hardware.split(/, (?![^(]*\))/)));
publishTable({
  id: 'sweep',
  caption: `Curves timed: ${coverage.join(', ')}.`,
  hardware: hardware.join(', '),
  columns: ['check', 'place', 'cases', 'worst case', 'its ratio'],
  rows,
});
