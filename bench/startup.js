// Cold start and bundle size, each against its target.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { publishTable } from './table.js';

const RUNS = 15;
const BUNDLE_LIMITS = { x25519: 16, kl2519: 20, ed25519: 20 };
const cwd = fileURLToPath(new URL('..', import.meta.url));

/**
 * Milliseconds that the code takes in a fresh process. One import comes before the clock starts, as
 * a program's own file does, so that neither library pays for starting Node's loader.
 * @param {string} code
 */
function coldMilliseconds(code) {
  const script = `const key = new Uint8Array(32).fill(9); await import('./bench/machine.js');
    const start = performance.now(); ${code}; console.log(performance.now() - start);`;
  const once = () =>
    Number(
      execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
        cwd,
        encoding: 'utf8',
      }),
    );
  return Math.min(...Array.from({ length: RUNS }, once));
}

/** @param {string} curve */
function gzippedKilobytes(curve) {
  const stdin = { contents: `export { ${curve} } from 'xline';`, resolveDir: cwd };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
}

const ours = coldMilliseconds("(await import('xline')).x25519.getSharedSecret(key, key)");
const sodium = coldMilliseconds(
  "(await import('sodium-native')).default.crypto_scalarmult(new Uint8Array(32), key, key)",
);
const measured = [
  [`import to first secret, ms (sodium-native: ${sodium.toFixed(1)})`, ours, sodium / 4],
  ...Object.entries(BUNDLE_LIMITS).map(([curve, limit]) => [
    `${curve} bundle, gzipped kB`,
    gzippedKilobytes(curve),
    limit,
  ]),
];
publishTable({
  id: 'startup',
  caption: 'A bundle is one curve, minified by esbuild.',
  columns: ['measure', 'xline', 'at most', 'result'],
  rows: measured.map((row) => [...row, row[1] <= row[2] ? 'met' : 'missed']),
});
