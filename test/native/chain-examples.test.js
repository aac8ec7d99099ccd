// Examples 1 to 3 of Yi et al., stage by stage, from the chain code that the core runs.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';

const SOURCES = ['test/native/chain-trace.c', 'native/integer/recode.c', 'native/integer/int.c'];
let folder;

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'xline-chains-'));
  const flags = ['-std=gnu23', '-O1', '-Inative', '-o', join(folder, 'trace')];
  execFileSync(process.env.CC ?? 'cc', [...flags, ...SOURCES], {
    cwd: fileURLToPath(new URL('../..', import.meta.url)),
  });
});

afterAll(() => rmSync(folder, { recursive: true }));

/** The vectors that a chain computes, once its result is checked. */
function trace(chain, parts) {
  const lines = execFileSync(join(folder, 'trace'), [chain, ...parts.map(String)], {
    encoding: 'utf8',
  })
    .trim()
    .split('\n');
  expect(lines.pop()).toBe(`result ${parts}`);
  return lines.map((line) => line.split(' ')[1]);
}

/** The order within a stage means nothing. */
function expectStages(computed, printed) {
  const stages = printed.map((stage) => stage.split(' ').sort());
  expect(stages.map((stage) => computed.splice(0, stage.length).sort())).toEqual(stages);
  expect(computed).toEqual([]);
}

// The all-odd vector of a uniform chain's first stage comes from the start table.
test('Example 1: the uniform chain in three dimensions', () => {
  expectStages(
    ['1,1,1', ...trace('uniform', [199, 331, 513])],
    [
      '1,1,1 0,0,2 0,1,1 0,1,2 0,0,1',
      '1,1,3 0,2,2 1,2,2 0,1,2 1,1,2',
      '1,3,5 2,2,4 2,3,5 2,3,4 1,3,4',
      '3,5,9 4,6,8 3,6,8 4,5,8 3,5,8',
      '7,11,17 6,10,16 6,11,17 6,11,16 7,11,16',
      '13,21,33 12,20,32 12,21,33 12,21,32 13,21,32',
      '25,41,65 24,42,64 25,42,64 24,41,64 25,41,64',
      '49,83,129 50,82,128 50,83,129 50,83,128 49,83,128',
      '99,165,257 100,166,256 100,165,257 99,166,257 100,166,257',
      '199,331,513 200,332,514 199,332,514 200,331,514 200,332,513',
    ],
  );
});

test('Example 2: the non-uniform chain', () => {
  expectStages(trace('nonuniform', [9, 10, 11]), [
    '1,1,1 2,1,1 1,2,1 1,1,2',
    '2,3,2 2,2,3 3,2,3 2,3,3',
    '5,5,5 4,6,5 4,5,6 5,5,6',
    '9,10,11 10,10,11 9,11,11 9,10,12',
  ]);
});

test('Example 3: the uniform chain in four dimensions', () => {
  expectStages(
    ['1,1,1,1', ...trace('uniform', [10, 9, 8, 7])],
    [
      '1,1,1,1 2,2,2,0 2,1,1,1 2,1,2,0 2,2,1,0 2,2,2,1 2,2,1,1 2,1,2,1 2,1,1,0',
      '3,3,3,1 2,2,2,2 3,2,2,2 3,2,3,1 3,3,2,1 3,3,3,2 3,3,2,2 3,2,3,2 3,2,2,1',
      '5,5,5,3 6,4,4,4 5,4,4,4 6,5,4,4 5,5,4,3 5,5,5,4 5,5,4,4 5,4,5,4 5,4,4,3',
      '11,9,9,7 10,10,8,8 10,9,9,7 11,10,9,7 11,9,8,7 11,9,9,8 10,10,9,7 10,9,8,7 10,9,9,8',
    ],
  );
});

test('the non-uniform chain can start from (1, 1, 1), which the paper leaves out of its table', () => {
  expect(trace('nonuniform', [3, 3, 3])).toHaveLength(8);
});
