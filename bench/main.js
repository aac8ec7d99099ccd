// Usage: npm run bench [-- SUITE [pattern]]. With no suite it runs `targets` and `startup`.
const SUITES = {
  targets: './targets.js',
  startup: './startup.js',
  curves: './curves.js',
  sizes: './sizes.js',
  async: './async.js',
  browser: './browser.js',
  'q-curve': './papers/q-curve.js',
  chains: './papers/chains.js',
  halving: './papers/halving.js',
};

// Each suite reads its own arguments, from the usual place.
const chosen = process.argv.splice(2, 1);
for (const name of chosen.length > 0 ? chosen : ['targets', 'startup']) {
  if (!Object.hasOwn(SUITES, name)) {
    console.error(`unknown suite "${name}"; the suites are: ${Object.keys(SUITES).join(', ')}`);
    process.exit(2);
  }
  await import(SUITES[name]);
  console.log();
}
