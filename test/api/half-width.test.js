// The kernels for processors whose vectors have half their width. Any with AVX2 can run them.
import { describe, expect, test } from 'vitest';
import { cpuHas, hasHalfWidthVectors } from '../../scripts/check/cpu.ts';
import { halfWidthKernel } from '../../scripts/generate/dispatch.ts';
import { curveNamed, rows } from '../support/curves.js';
import { freshCopy, withEnvironment } from '../support/kernels.js';
import { seeded } from '../support/random.js';

const primeRows = rows.filter((row) => row.family !== 'binary');
const hasAvx2 = curveNamed(rows[0].name).backend.engine === 'native' && cpuHas('adx', 'avx2');
const random = seeded('half width');

/** Every curve, opened under that setting. */
const openedUnder = (setting) =>
  withEnvironment({ XLINE_KERNEL: setting }, () => {
    const curves = freshCopy();
    return Object.fromEntries(
      primeRows.map(({ name }) => [name, { curve: curves[name], ...curves[name].backend }]),
    );
  });

// The rule's thresholds touch the limb counts, so a new layout can move a curve. Time it if it does.
test('the rule gives each curve the kernel that was timed as its fastest', () => {
  const timedFastest = (name) => {
    if (/^(kl|chs|glv|ed[35]\d\dm|m521|p384)/.test(name)) {
      return 'avx2';
    }
    return /^(w25|w51|p256)/.test(name) ? 'adx' : 'avx2-adx';
  };
  for (const row of primeRows) {
    expect(halfWidthKernel(row), row.name).toBe(timedFastest(row.name));
  }
});

describe.runIf(hasAvx2)('half-width vectors', () => {
  test.runIf(hasHalfWidthVectors)('change the default, but not a kernel that is asked for', () => {
    const [chosen, asked] = ['', 'avx2'].map(openedUnder);
    for (const row of primeRows) {
      expect(chosen[row.name].kernel, row.name).toBe(halfWidthKernel(row));
      expect(asked[row.name].kernel, row.name).toBe('avx2');
    }
  });

  const opened = hasAvx2 ? openedUnder('avx2-adx') : {};
  const pairedRows = primeRows.filter((row) => halfWidthKernel(row) === 'avx2-adx');

  // Four items go to `avx2`, one or five to `adx`, and nine to both.
  test.each(pairedRows)('$name on avx2-adx has the bytes of wasm, alone and in batches', (row) => {
    const { curve, kernel } = opened[row.name];
    const wasm = curve.withEngine('wasm');
    expect(kernel).toBe('avx2-adx');
    const pairs = curve.batch.keygen(9);
    const secretKeys = pairs.map((pair) => pair.secretKey);
    const publicKeys = secretKeys.map((secretKey) => wasm.getPublicKey(secretKey));
    expect(pairs.map((pair) => pair.publicKey)).toEqual(publicKeys);

    for (const size of curve.getSharedSecret ? [1, 4, 5, 9] : []) {
      const lists = [secretKeys.slice(0, size), publicKeys.slice(-size)];
      expect(curve.batch.getSharedSecret(...lists)).toEqual(wasm.batch.getSharedSecret(...lists));
    }
    if (curve.sign) {
      const message = random.bytes(20);
      const items = pairs.map(({ secretKey, publicKey }, index) => ({
        signature: wasm.sign(message, secretKey),
        message: index % 4 === 0 ? random.bytes(20) : message,
        publicKey,
      }));
      const verdicts = items.map((item) => item.message === message);
      expect(curve.batch.verifyEach(items)).toEqual(verdicts);
      expect(
        items.map((item) =>
          curve.createVerifier(item.publicKey).verify(item.signature, item.message),
        ),
      ).toEqual(verdicts);
    }
  });
});
