// Times every operation of every curve, saves the times, and prints what is worst.
// Usage: npm run bench -- sweep [all|native|wasm|chromium|firefox] [pattern of curves]
import { curveNames } from 'xline';
import { checkChoice } from '../suites.js';
import { keepFastest } from '../timing.js';
import { casesOf, LARGEST_BATCH, parseCase } from './cases.js';
import { BATCHES, compare } from './findings.js';
import { PLACES } from './places.js';
import { save } from './store.js';

/** The first pass also warms the engine up. */
const PASSES = 3;

const [chosen = 'all', pattern = ''] = process.argv.splice(2);
checkChoice(chosen, { all: true, ...PLACES }, 'place');
const curves = curveNames.filter((name) => new RegExp(pattern).test(name));
if (curves.length === 0) {
  throw new Error(`no curve matches ${pattern}`);
}

/** @param {string} name */
const isLong = (name) => parseCase(name).size === LARGEST_BATCH;

/**
 * One run cannot dodge a busy moment as short rounds do, so a run that looks slow is repeated.
 * @param {import('./places.js').Place} place @param {import('./store.js').Result} result
 */
async function timeLongCases(place, result) {
  const looksSlow = (name) =>
    compare(BATCHES, [result]).some((each) => each.name === name && each.isFinding);
  for (const name of casesOf(result.curve).filter(isLong)) {
    keepFastest(result.times, await place.timeCases(result.curve, [name]));
    if (looksSlow(name)) {
      keepFastest(result.times, await place.timeCases(result.curve, [name]));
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
  for (const result of results) {
    console.error(`${placeName}: the largest batches of ${result.curve}`);
    await timeLongCases(place, result);
    save(result);
  }
}

for (const name of chosen === 'all' ? Object.keys(PLACES) : [chosen]) {
  await PLACES[name]((place) => sweep(name, place));
}
await import('./summary.js');
