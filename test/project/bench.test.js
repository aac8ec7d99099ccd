// The benchmark's logic, on made-up times.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withBlock } from '../../bench/report/blocks.js';
import { headlinePanels } from '../../bench/report/headlines.js';
import { CHECKS, compare } from '../../bench/sweep/findings.js';
import { fromRoot } from '../../scripts/build/files.ts';

describe('a block of the docs', () => {
  const block = (id, content) => `<!-- figure:${id} -->\n\n${content}\n\n<!-- /figure -->`;
  const page = (content) =>
    `before\n${block('a', content)}\nbetween\n${block('ab', 'kept')}\nafter`;

  test('is rewritten, and nothing else is', () => {
    expect(withBlock(page('old'), 'a', 'new $& text')).toBe(page('new $& text'));
  });

  test.each([
    ['missing', block('b', 'old')],
    ['repeated', block('a', 'old').repeat(2)],
    ['not closed', page('old').replace('<!-- /figure -->', '')],
  ])('that is %s is an error', (_, text) => {
    expect(() => withBlock(text, 'a', 'new')).toThrow(/must appear once/);
  });
});

test("the chart takes each engine's ratio, and every headline has both targets", () => {
  const targets = JSON.parse(readFileSync(fromRoot('bench/targets.json'), 'utf8'));
  const rows = targets.map(({ engine, curve, op }) =>
    engine === 'wasm' ? ['simd128', curve, op, '3.00'] : ['adx', curve, op, '2.00'],
  );
  const columns = ['kernel', 'curve', 'operation', 'ratio'];
  const ratios = headlinePanels({ columns, rows })
    .flatMap((panel) => panel.rows)
    .map(({ addon, wasm }) => `${addon} and ${wasm}`);
  expect(new Set(ratios)).toEqual(new Set(['2 and 3']));
  expect(() => headlinePanels({ columns, rows: [] })).toThrow(/on both engines/);
});

describe('the sweep finds', () => {
  const sodium = { sign: 100, verify: 50 };
  const result = (curve, times, place = 'native') => ({ place, curve, times, sodium });
  const findings = (title, results) =>
    compare(CHECKS[title], results)
      .filter((each) => each.isFinding)
      .map(({ curve, name, ratio }) => [curve, name, ratio]);

  test('an outlier among curves of one family, size and place', () => {
    const results = [
      result('w256mers', { keygen: 10 }),
      result('w255mers', { keygen: 10 }),
      result('w254mont', { keygen: 10 }),
      result('p256', { keygen: 20 }),
      result('p384', { keygen: 90 }),
      result('ed25519', { keygen: 90 }),
      result('w256mont', { keygen: 90 }, 'wasm'),
    ];
    expect(findings('slower than its siblings', results)).toEqual([['p256', 'keygen', 2]]);
  });

  test('batches that lose to single calls, worst first', () => {
    const times = {
      keygen: 10,
      'batch.keygen 1': 15,
      'batch.keygen 16': 10,
      'verify 64': 20,
      'batch.verifyEach 256': 60,
    };
    expect(findings('batch slower than single calls', [result('p256', times)])).toEqual([
      ['p256', 'batch.verifyEach 256', 3],
      ['p256', 'batch.keygen 1', 1.5],
    ]);
  });

  test('long messages that lose to sodium', () => {
    const times = { 'sign 64': 500, 'sign 1048576': 75, 'verifier.verify 1048576': 75 };
    expect(findings('1 MiB slower than sodium', [result('p256', times)])).toEqual([
      ['p256', 'verifier.verify 1048576', 1.5],
    ]);
  });
});
