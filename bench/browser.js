// Times the public API in headless browsers, beside other libraries, and prints Markdown tables.
//
//   npm run bench -- browser [--browser chromium|firefox-esr] [--rounds N] [curve...]
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { BROWSERS } from '../test/install/browsers.js';
import { withIsolatedPage } from './isolated-page.js';
import { processor } from './machine.js';
import { curveNamed } from './subjects.js';
import { publishTable } from './table.js';
import { keepFastest } from './timing.js';

const DEFAULT_CURVES = ['x25519', 'ed25519', 'kl2519'];
const PASSES = 3;
const ORACLE = new URL('../.cache/oracle/', import.meta.url);
const ORACLE_TYPES = { 'oracle.js': 'text/javascript', 'oracle_bg.wasm': 'application/wasm' };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { browser: { type: 'string' }, rounds: { type: 'string', default: '15' } },
});
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) {
  throw new Error(`--rounds takes a positive integer, not ${values.rounds}`);
}
if (values.browser !== undefined && !BROWSERS.includes(values.browser)) {
  throw new Error(`--browser takes ${BROWSERS.join(' or ')}, not ${values.browser}`);
}
const curves = (positionals.length > 0 ? positionals : DEFAULT_CURVES).map(
  (name) => curveNamed(name).name,
);

const hasOracle = existsSync(new URL('oracle_bg.wasm', ORACLE));
const peers = ['WebCrypto', 'libsodium', 'noble', ...(hasOracle ? ['dalek'] : [])];
const files = Object.fromEntries(
  Object.entries(hasOracle ? ORACLE_TYPES : {}).map(([name, type]) => [
    `/${name}`,
    { type, body: readFileSync(new URL(name, ORACLE)) },
  ]),
);

/** @param {string} browserName @param {import('./isolated-page.js').Page} page */
async function measure(browserName, page) {
  const rows = [];
  for (const curve of curves) {
    for (const operation of await page.call('operationsOf', curve)) {
      await page.call('warmUp', curve, operation);
      rows.push({ curve, operation, best: {} });
    }
  }
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { curve, operation, best } of rows) {
      keepFastest(best, await page.call('timeOperation', curve, operation, peers, rounds));
    }
  }
  const libraries = ['xline', ...peers];
  publishTable({
    id: `browser-${browserName}`,
    caption: 'Times are microseconds per item.',
    hardware: `${processor()}, ${page.version}`,
    columns: ['curve', 'operation', ...libraries],
    rows: rows.map(({ curve, operation, best }) => [
      curve,
      operation,
      ...libraries.map((library) => best[library] ?? ''),
    ]),
  });
}

if (!hasOracle) {
  console.log('To add curve25519-dalek, run test/oracle/build.sh.\n');
}
const entry = fileURLToPath(new URL('browser/page.js', import.meta.url));
for (const browserName of values.browser ? [values.browser] : BROWSERS) {
  await withIsolatedPage({ browserName, entry, files }, (page) => measure(browserName, page));
}
