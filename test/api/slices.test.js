// How an Async call on wasm shares the event loop, on a clock that only the work moves.
import { expect, onTestFinished, test, vi } from 'vitest';
import { encode } from '../../ts/batch/job.ts';
import { Slices } from '../../ts/batch/slices.ts';
import { ACCEPTED, REJECTED } from '../../ts/generated/abi.ts';

const RECORD_BYTES = 5;

/** The milliseconds of each turn. Each kind of item has a cost and a verdict. */
function turnsOf(items, kinds) {
  let clock = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
  onTestFinished(() => vi.restoreAllMocks());
  const engine = {
    requestMany(_operation, _header, records, read) {
      const taken = [...records].filter((_, at) => at % RECORD_BYTES === RECORD_BYTES - 1);
      clock += taken.reduce((total, kind) => total + kinds[kind].cost, 0);
      return read(taken.map((kind) => kinds[kind].verdict));
    },
  };
  const job = {
    count: items.length,
    replyBytes: 1,
    append: (records, index) => records.add(Uint8Array.of(items[index])),
    result: (output, offset) => output[offset],
  };
  const slices = new Slices(engine, job, encode(job, 0, job.count));
  const turns = [];
  while (slices.left > 0) {
    const started = clock;
    slices.runHere();
    turns.push(clock - started);
  }
  expect(slices.results).toEqual(items.map((kind) => kinds[kind].verdict));
  return turns;
}

const [VALID, MALFORMED, FORGED] = [0, 1, 2];
const kindsAt = (cost) => [
  { cost, verdict: ACCEPTED },
  { cost: 0, verdict: REJECTED },
  { cost, verdict: REJECTED },
];
const runs = (...counts) => counts.flatMap(([count, kind]) => new Array(count).fill(kind));

test.each([1 / 32, 1 / 2, 2])('no order of items at %f ms makes a turn long', (cost) => {
  for (const items of [
    runs([2000, VALID]),
    runs([100, MALFORMED], [2000, VALID]),
    runs([50, VALID], [3000, MALFORMED], [2000, FORGED]),
    Array.from({ length: 40 }, (_, round) => runs([1, VALID], [round ** 2, MALFORMED]))
      .flat()
      .concat(runs([2000, FORGED])),
  ]) {
    expect(Math.max(...turnsOf(items, kindsAt(cost)))).toBeLessThanOrEqual(4);
  }
});

test('refused items share their turns, up to a limit where the clock stands still', () => {
  expect(turnsOf(runs([3200, FORGED]), kindsAt(1 / 32))).toHaveLength(100);
  expect(turnsOf(runs([5120, MALFORMED]), kindsAt(1))).toHaveLength(10);
});
