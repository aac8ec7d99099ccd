// What a user's test runner does to the globals.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createContext, runInContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { curveNamed, rows } from '../support/curves.js';

const require = createRequire(import.meta.url);
const [{ name }] = rows;

test('an Async call on wasm finishes under fake timers', async () => {
  const curve = curveNamed(name).withEngine('wasm');
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  expect(await curve.batch.keygenAsync(3)).toHaveLength(3);
});

test("in a sandbox with no timers, results are the sandbox's own arrays", async () => {
  const __filename = require.resolve('../../dist/node/index.cjs');
  const globals = { process, require, __filename, module: {}, crypto, performance, URL };
  const sandbox = createContext(globals);
  runInContext(readFileSync(__filename, 'utf8'), sandbox);
  const { batch, keygen } = sandbox.module.exports.getCurve(name);
  for (const pair of [keygen(), ...batch.keygen(1), ...(await batch.keygenAsync(1))]) {
    for (const key of Object.values(pair)) {
      expect(key).toBeInstanceOf(runInContext('Uint8Array', sandbox));
    }
  }
});
