// Choosing a curve, an engine and a kernel.
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import * as xline from 'xline';
import { cpuFlags, cpuHas, hasHalfWidthVectors, hasIfma } from '../../scripts/check/cpu.ts';
import { curveNamed, errorWithCode, rows, thrownBy } from '../support/curves.js';
import { freshCopy, withEnvironment } from '../support/kernels.js';

const { getCurve, curveNames, XlineError } = xline;
const require = createRequire(import.meta.url);
const [{ name: anyName }] = rows;

describe.each(rows.map((row) => [row.name, row]))('%s', (name, row) => {
  const curve = curveNamed(name);

  test('has the facts of its row, and only the members of its family', () => {
    const { family, securityLevel, securityBits } = row;
    expect(curve).toMatchObject({ name, family, securityLevel, securityBits });
    const expected = {
      exchange: family !== 'edwards',
      signatures: name !== 'x25519',
      elligator: 'elligator' in row,
    };
    const { lengths, batch } = curve;
    expect({
      exchange: 'getSharedSecret' in curve,
      signatures: 'sign' in curve,
      elligator: 'elligator' in curve,
    }).toEqual(expected);
    expect({
      exchange: 'sharedSecret' in lengths,
      signatures: 'signature' in lengths,
      elligator: 'representative' in lengths,
    }).toEqual(expected);
    expect(['getSharedSecretAsync' in batch, 'verifyEachAsync' in batch]).toEqual([
      expected.exchange,
      expected.signatures,
    ]);
  });

  test('is one object by every name and path', () => {
    for (const spelling of [name.toUpperCase(), name.replace(/(\d+)/, '-$1 '), ...row.aliases]) {
      expect(getCurve(spelling, { minSecurityLevel: 0 })).toBe(curve);
    }
    expect(new Map(Object.entries(xline)).get(name)).toBe(
      row.securityLevel < 112 ? undefined : curve,
    );
    expect(require(`xline/${name}`)[name].name).toBe(name);
  });
});

test('an unknown or weak name is refused', () => {
  expect(curveNames).toEqual(rows.map((row) => row.name));
  for (const name of ['', 'secp256k1', '__proto__', 'constructor', 'x'.repeat(1e6)]) {
    const error = thrownBy(() => getCurve(name));
    expect(error).toMatchObject(errorWithCode('UNKNOWN_CURVE'));
    expect(error.message.length).toBeLessThan(120);
  }
  expect(() => getCurve(7)).toThrow(TypeError);
  expect(thrownBy(() => getCurve(anyName, { minSecurityLevel: 300 }))).toMatchObject(
    errorWithCode('WEAK_CURVE'),
  );
  for (const options of [
    { minSecurityLevel: Number.NaN },
    { minSecurityLevel: '0' },
    { minSecurity: 0 },
  ]) {
    expect(thrownBy(() => getCurve(anyName, options))).toMatchObject(
      errorWithCode('INVALID_ARGUMENT'),
    );
  }
});

test('an error is an XlineError to import and to require', () => {
  const error = thrownBy(() => require('xline').getCurve('none'));
  expect([
    error instanceof XlineError,
    error instanceof Error,
    new Error() instanceof XlineError,
  ]).toEqual([true, true, false]);
});

describe('engines', () => {
  const backendWith = (environment) =>
    withEnvironment(environment, () => freshCopy()[anyName].backend);
  const hasAddon = curveNamed(anyName).backend.engine === 'native';

  test.runIf(process.env.CI)('the addon was built, and loads', () => {
    expect(hasAddon).toBe(true);
  });

  test('withEngine switches, and refuses other names', () => {
    const wasm = curveNamed(anyName).withEngine('wasm');
    expect(wasm.backend).toEqual({ engine: 'wasm', kernel: 'simd128' });
    expect(wasm.withEngine('wasm')).toBe(wasm);
    expect(thrownBy(() => wasm.withEngine('gpu'))).toMatchObject(errorWithCode('INVALID_ARGUMENT'));
  });

  test.runIf(hasAddon)('the environment sets the default', () => {
    expect(backendWith({ XLINE_ENGINE: 'wasm' }).engine).toBe('wasm');
    expect(backendWith({ XLINE_KERNEL: 'portable' })).toEqual({
      engine: 'native',
      kernel: 'portable',
    });
    for (const environment of [{ XLINE_ENGINE: 'gpu' }, { XLINE_KERNEL: 'avx9' }]) {
      expect(thrownBy(() => backendWith(environment))).toMatchObject(
        errorWithCode('ENGINE_UNAVAILABLE'),
      );
    }
  });

  test.runIf(hasAddon && cpuFlags.length > 0 && !hasHalfWidthVectors)(
    'the best kernel that the processor has is chosen',
    () => {
      const wide = cpuHas('adx', 'avx2', 'fma') ? 'avx2' : 'portable';
      const best = hasIfma ? 'ifma' : wide;
      for (const { name, family } of rows.filter((row) => row.family !== 'binary')) {
        const lacksIfma = family === 'kummer' || name === 'p384';
        expect(curveNamed(name).backend.kernel).toBe(lacksIfma ? wide : best);
      }
    },
  );
});
