// The examples that print their result, run as a user runs them.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { curveNames, getCurve } from 'xline';

const lacks = (...names) => !names.every((name) => curveNames.includes(name));

const outputOf = (script) =>
  execFileSync(process.execPath, [join(import.meta.dirname, '../../examples', script)], {
    encoding: 'utf8',
  });

test.skipIf(lacks('kl2519'))('the demo agrees on a secret and checks a signature', () => {
  const output = outputOf('demo.js');
  const { engine, kernel } = getCurve('kl2519').backend;
  expect(output).toContain(`engine ${engine}, kernel ${kernel}`);
  expect(output).toMatch(/Alice's secret +([\da-f]{64})\n +Bob's secret +\1\n/);
  expect(output).toMatch(/noon" +true\n.*nine" +false/);
});

test.skipIf(lacks('x25519', 'kl2519'))('Noise works against libsodium and on kl2519', () => {
  expect(outputOf('noise.js')).toMatch(
    /XX_25519_.*reads "Hello over Noise".*XX_kl2519_.*reads "Hello over Noise"/s,
  );
});

test.skipIf(lacks('ed25519'))('the service finds the forgeries among 100,000 signatures', () => {
  const output = outputOf('verify-service/main.js');
  expect(output).toMatch(/█+░+ \d0%\n.*█{40} 100%\n99996 valid/s);
  expect(output).toContain('Forged: 7, 25007, 50007, 75007\n');
});
