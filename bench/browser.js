// Times the public API in headless browsers, beside other libraries, and prints Markdown tables.
//
//   node bench/browser.js [--browser chromium|firefox-esr] [--rounds N] [curve...]
import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { getCurve } from 'xline';
import { BROWSERS } from '../test/install/browsers.js';
import { withIsolatedPage } from './isolated-page.js';
import { printTable } from './report.js';

const DEFAULT_CURVES = ['x25519', 'ed25519', 'kl2519'];
const ORACLE = new URL('../.cache/oracle/', import.meta.url);
const ORACLE_TYPES = { 'oracle.js': 'text/javascript', 'oracle_bg.wasm': 'application/wasm' };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { browser: { type: 'string' }, rounds: { type: 'string', default: '40' } },
});
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) {
  throw new Error(`--rounds takes a positive integer, not ${values.rounds}`);
}
if (values.browser !== undefined && !BROWSERS.includes(values.browser)) {
  throw new Error(`--browser takes ${BROWSERS.join(' or ')}, not ${values.browser}`);
}
const curves = (positionals.length > 0 ? positionals : DEFAULT_CURVES).map(
  (name) => getCurve(name, { minSecurityLevel: 0 }).name,
);

const hasOracle = existsSync(new URL('oracle_bg.wasm', ORACLE));
const peers = ['WebCrypto', 'libsodium', 'noble', ...(hasOracle ? ['dalek'] : [])];
const files = Object.fromEntries(
  Object.entries(hasOracle ? ORACLE_TYPES : {}).map(([name, type]) => [
    `/${name}`,
    { type, body: readFileSync(new URL(name, ORACLE)) },
  ]),
);

/** @param {import('./isolated-page.js').Page} page */
async function printTimes(page) {
  const libraries = ['xline', ...peers];
  const rows = [];
  for (const curve of curves) {
    for (const operation of await page.call('operationsOf', curve)) {
      const times = await page.call('timeOperation', curve, operation, peers, rounds);
      rows.push([curve, operation, ...libraries.map((library) => times[library] ?? '')]);
    }
  }
  console.log(`\n${page.version} on ${cpus()[0].model}, in microseconds per item:\n`);
  const columns = Object.fromEntries(libraries.map((library) => [library, 9]));
  printTable({ Curve: 9, Operation: 21, ...columns }, rows);
}

console.log('Peers have ready keys. Beside a curve that no peer has, they run X25519 or Ed25519.');
if (!hasOracle) {
  console.log('To add curve25519-dalek, run test/oracle/build.sh.');
}
const entry = fileURLToPath(new URL('browser/page.js', import.meta.url));
for (const browserName of values.browser ? [values.browser] : BROWSERS) {
  await withIsolatedPage({ browserName, entry, files }, printTimes);
}
