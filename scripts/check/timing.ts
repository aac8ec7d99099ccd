// The statistical timing test, through the public API, in Node on both engines and in Chromium.
// It is the only check that sees the JIT's output and the processor's floating-point multiplier.
//
//   timing.ts [--all] [--milliseconds N] [--only native|wasm|chromium] [curve...]
import { parseArgs } from 'node:util';
import { curveNames, getCurve } from 'xline';
import { withIsolatedPage } from '../../bench/isolated-page.js';
import { fromRoot } from '../build/files.ts';
import { curveFor, type Experiment, type Measurement, measure } from './timing/measure.ts';
import { operationsOf } from './timing/operations.ts';
import { strongest } from './timing/statistics.ts';

const PLACES = ['native', 'wasm', 'chromium'];
const QUICK_CURVES = ['x25519', 'ed25519', 'kl2519', 'p256'];
const QUICK_MILLISECONDS = 150;
const FULL_MILLISECONDS = 1000;
/** Chance passes it about once in 150,000 tests. */
const THRESHOLD = 4.5;
/** A leak shows in this many runs in a row, each on fresh keys and twice as long as the last. */
const RUNS_TO_CONFIRM = 3;
/** A machine that is too noisy to show the planted leak gets longer runs, this many times. */
const CONTROL_RETRIES = 4;

type Measure = (experiment: Experiment, milliseconds: number) => Measurement | Promise<Measurement>;

interface Verdict {
  leaks: boolean;
  last: Measurement;
}

const totals = { experiments: 0, samples: 0, repeats: 0, failures: 0 };

async function judge(run: Measure, experiment: Experiment, milliseconds: number): Promise<Verdict> {
  let suspects: string[] | undefined;
  for (let runs = 1; ; runs++) {
    const last = await run(experiment, milliseconds * 2 ** (runs - 1));
    totals.samples += last.samples;
    // The same class must be off in the same direction each time.
    suspects = last.differences
      .filter(({ t }) => Math.abs(t) > THRESHOLD)
      .map(({ secret, t }) => `${secret} ${Math.sign(t)}`)
      .filter((finding) => suspects?.includes(finding) ?? true);
    if (suspects.length === 0 || runs === RUNS_TO_CONFIRM) {
      return { leaks: suspects.length > 0, last };
    }
    totals.repeats += experiment.hasPlantedLeak ? 0 : 1;
  }
}

function report({ curve, operation }: Experiment, last: Measurement, outcome: string): void {
  const { secret, t, gap } = strongest(last.differences);
  console.log(
    [
      `  ${curve} ${operation} (${last.kernel})`.padEnd(52),
      `${last.samples} x ${last.medianMicroseconds.toFixed(0)} us`.padStart(17),
      `t = ${t.toFixed(1).padStart(6)}`,
      `${gap.toFixed(2).padStart(6)} us`,
      secret.padEnd(10),
      outcome,
    ].join('  '),
  );
}

/** Returns the length of run that showed the planted leak, which the other experiments then get. */
async function calibrate(run: Measure, control: Experiment, shortest: number): Promise<number> {
  for (let retries = 0; ; retries++) {
    const milliseconds = shortest * 2 ** retries;
    const { leaks, last } = await judge(run, control, milliseconds);
    if (leaks || retries === CONTROL_RETRIES) {
      report(control, last, leaks ? 'planted leak caught' : 'PLANTED LEAK MISSED');
      totals.failures += leaks ? 0 : 1;
      return leaks ? milliseconds : shortest;
    }
  }
}

async function checkPlace(
  run: Measure,
  engine: Experiment['engine'],
  curves: string[],
  shortest: number,
): Promise<void> {
  const control = { engine, curve: 'x25519', operation: 'getSharedSecret', hasPlantedLeak: true };
  const milliseconds = await calibrate(run, control, shortest);
  for (const curve of curves) {
    for (const operation of Object.keys(operationsOf(curveFor(curve, engine)))) {
      const experiment = { engine, curve, operation };
      const { leaks, last } = await judge(run, experiment, milliseconds);
      report(experiment, last, leaks ? 'LEAK' : 'ok');
      totals.experiments++;
      totals.failures += leaks ? 1 : 0;
    }
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { all: { type: 'boolean' }, milliseconds: { type: 'string' }, only: { type: 'string' } },
});
const milliseconds = Number(
  values.milliseconds ?? (values.all ? FULL_MILLISECONDS : QUICK_MILLISECONDS),
);
if (!(milliseconds > 0 && Number.isFinite(milliseconds))) {
  throw new Error(`--milliseconds takes a positive number, not ${values.milliseconds}`);
}
if (values.only !== undefined && !PLACES.includes(values.only)) {
  throw new Error(`--only takes one of ${PLACES.join(', ')}, not ${values.only}`);
}
const curves =
  positionals.length > 0
    ? positionals.map((name) => getCurve(name, { minSecurityLevel: 0 }).name)
    : curveNames.filter((name) => values.all || QUICK_CURVES.includes(name));

for (const place of values.only ? [values.only] : PLACES) {
  if (place === 'native' || place === 'wasm') {
    console.log(`Node ${process.versions.node}, ${place}`);
    await checkPlace(measure, place, curves, milliseconds);
  } else {
    const setup = { browserName: place, entry: fromRoot('scripts/check/timing/measure.ts') };
    await withIsolatedPage(setup, (page) => {
      console.log(`${page.version}, wasm`);
      return checkPlace((...args) => page.call('measure', ...args), 'wasm', curves, milliseconds);
    });
  }
}
console.log(
  `${totals.experiments} experiments, ${totals.samples} timings, ` +
    `${totals.repeats} repeated runs, ${totals.failures} failures`,
);
process.exitCode = totals.failures > 0 ? 1 : 0;
