// One experiment: an operation timed on fixed and on random secret keys. It runs in Node and in pages.
import { getCurve } from 'xline';
import { type AnyCurve, type Operation, operationsOf, withPlantedLeak } from './operations.ts';
import { compare, type Difference, quantile } from './statistics.ts';

export interface Experiment {
  engine: 'native' | 'wasm';
  curve: string;
  operation: string;
  hasPlantedLeak?: boolean;
}

export interface Measurement {
  kernel: string;
  samples: number;
  medianMicroseconds: number;
  /** Each class of fixed key against the random keys, in microseconds. */
  differences: (Difference & { secret: string })[];
}

const RANDOM_KEYS = 128;
/** A block is short, so the machine's speed hardly drifts within it. */
const BLOCK = 48;
const FEWEST_BLOCKS = 8;
const WARM_UP_MILLISECONDS = 40;

export const curveFor = (name: string, engine: Experiment['engine']): AnyCurve =>
  getCurve(name, { minSecurityLevel: 0 }).withEngine(engine) as AnyCurve;

/** The keys of each class, with the random class first. */
function secretsFor(
  curve: AnyCurve,
  { admits = () => true }: Operation,
): Map<string, Uint8Array[]> {
  const random: Uint8Array[] = [];
  while (random.length <= RANDOM_KEYS) {
    random.push(
      ...curve.batch
        .keygen(16)
        .map((pair) => pair.secretKey)
        .filter(admits),
    );
  }
  // Nearly all zeros. On SEC 1 curves it is the scalar 1, whose sums stay at infinity until the end.
  const lowWeight = new Uint8Array(curve.lengths.secretKey);
  do {
    lowWeight[lowWeight.length - 1]++;
  } while (!admits(lowWeight));
  return new Map([
    ['random', random.slice(1)],
    ['low-weight', [lowWeight]],
    ['ordinary', [random[0]]],
  ]);
}

const pick = <T>(items: T[]): T => items[Math.floor(Math.random() * items.length)];

/** Every class passes through the same buffer and the same code, and nothing here knows which is which. */
function timeEach({ run }: Operation, keys: Uint8Array, key: Uint8Array): Float64Array {
  const microseconds = new Float64Array(BLOCK);
  for (let index = 0; index < BLOCK; index++) {
    key.set(keys.subarray(index * key.length, (index + 1) * key.length));
    const start = performance.now();
    run(key);
    microseconds[index] = 1000 * (performance.now() - start);
  }
  return microseconds;
}

export function measure(experiment: Experiment, milliseconds: number): Measurement {
  const curve = curveFor(experiment.curve, experiment.engine);
  const honest = operationsOf(curve)[experiment.operation];
  const operation = experiment.hasPlantedLeak ? withPlantedLeak(honest) : honest;
  const classes = Array.from(secretsFor(curve, operation), ([secret, keys]) => ({
    secret,
    keys,
    samples: [] as number[],
  }));
  const key = new Uint8Array(curve.lengths.secretKey);
  const keys = new Uint8Array(BLOCK * key.length);

  function runBlock(): { order: typeof classes; times: Float64Array } {
    const order = Array.from({ length: BLOCK }, () => pick(classes));
    for (const [index, chosen] of order.entries()) {
      keys.set(pick(chosen.keys), index * key.length);
    }
    return { order, times: timeEach(operation, keys, key) };
  }

  const start = performance.now() + WARM_UP_MILLISECONDS;
  while (performance.now() < start) {
    runBlock();
  }
  const medians: number[] = [];
  while (medians.length < FEWEST_BLOCKS || performance.now() < start + milliseconds) {
    const { order, times } = runBlock();
    const median = quantile(times, 0.5);
    medians.push(median);
    for (const [index, { samples }] of order.entries()) {
      samples.push(times[index] - median);
    }
  }

  const [random, ...fixed] = classes;
  return {
    kernel: curve.backend.kernel,
    samples: BLOCK * medians.length,
    medianMicroseconds: quantile(medians, 0.5),
    differences: fixed.map(({ secret, samples }) => ({
      secret,
      ...compare(samples, random.samples),
    })),
  };
}
