// Times every operation of every curve, saves the times, and prints what is worst.
// Usage: npm run bench -- sweep [all|native|wasm|chromium|firefox] [pattern of curves]
import { curveNames } from 'xline';
import { checkChoice } from '../suites.js';
import { keepFastest } from '../timing.js';
import { casesOf, LARGEST_BATCH, parseCase } from './cases.js';
import { BATCHES, compare, SIBLINGS } from './findings.js';
import { PLACES } from './places.js';
import { save } from './store.js';

/** The first pass also warms the engine up. */
const PASSES = 3;
/** How many more times a case that looks slow is timed. The largest batches take seconds each. */
const RETRIES = { short: 8, long: 2 };

const [chosen = 'all', pattern = ''] = process.argv.splice(2);
checkChoice(chosen, { all: true, ...PLACES }, 'place');
const curves = curveNames.filter((name) => new RegExp(pattern).test(name));
if (curves.length === 0) {
  throw new Error(`no curve matches ${pattern}`);
}

/** @param {string} name */
const isLong = (name) => parseCase(name).size === LARGEST_BATCH;

/**
 * A busy spell can spoil every round of a case, so those that look slow get more.
 * @param {import('./places.js').Place} place @param {import('./store.js').Result[]} results
 */
async function retryFindings(place, results) {
  for (let retry = 0; retry < RETRIES.short; retry++) {
    const findings = [SIBLINGS, BATCHES]
      .flatMap((check) => compare(check, results))
      .filter(({ name, isFinding }) => isFinding && (retry < RETRIES.long || !isLong(name)));
    for (const { curve, times } of results) {
      const cases = new Set(
        findings.filter((each) => each.curve === curve).map(({ name }) => name),
      );
      keepFastest(times, await place.timeCases(curve, [...cases]));
    }
  }
}

/** @param {string} placeName @param {import('./places.js').Place} place */
async function sweep(placeName, place) {
  const { hardware } = place;
  const sodium = {};
  const results = curves.map((curve) => ({ place: placeName, curve, hardware, times: {}, sodium }));
  for (let pass = 1; pass <= PASSES; pass++) {
    console.error(`${placeName}: pass ${pass} of ${PASSES}`);
    keepFastest(sodium, await place.timeSodium());
    for (const { curve, times } of results) {
      const shortCases = casesOf(curve).filter((name) => !isLong(name));
      keepFastest(times, await place.timeCases(curve, shortCases));
    }
  }
  for (const { curve, times } of results) {
    console.error(`${placeName}: the largest batches of ${curve}`);
    keepFastest(times, await place.timeCases(curve, casesOf(curve).filter(isLong)));
  }
  await retryFindings(place, results);
  results.forEach(save);
}

for (const name of chosen === 'all' ? Object.keys(PLACES) : [chosen]) {
  await PLACES[name]((place) => sweep(name, place));
}
await import('./summary.js');
