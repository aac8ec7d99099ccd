// Usage: node scripts/build/main.ts [--if-stale] [wasm] [addon] [dist]. The generator runs first.
import { generate } from '../generate/generate.ts';
import { ADDON, buildAddon } from './addon.ts';
import { buildDist, DIST } from './dist.ts';
import { isFresh, type Product, stamped } from './stamps.ts';
import { buildWasm } from './wasm.ts';

const words = process.argv.slice(2);
const skipsFresh = words.includes('--if-stale');

const needs = (product: Product): boolean =>
  words.includes(product.name) && !(skipsFresh && isFresh(product));

if (skipsFresh && !words.includes('wasm') && !needs(ADDON) && !needs(DIST)) {
  process.exit(0);
}

const plans = generate();

if (words.includes('wasm')) {
  await buildWasm(plans);
}
if (needs(ADDON)) {
  console.log('xline: compiling the addon; the first build takes a few minutes');
  try {
    await stamped(ADDON, buildAddon);
  } catch (error) {
    console.error(`${error}\nxline: the addon did not build, so Node will use wasm`);
    // Set-up carries on without a compiler. A build that was asked for has failed.
    process.exitCode = skipsFresh ? 0 : 1;
  }
}
if (needs(DIST)) {
  await stamped(DIST, () => buildDist(plans.map(({ row }) => row)));
}
