// The suites by name. Each is a script that reads its own arguments and publishes its tables.

/** What `report` runs when no suite is named. */
export const REPORTED_SUITES = {
  targets: './targets.js',
  curves: './curves.js',
  kernels: './kernels.js',
  sizes: './sizes.js',
  async: './async.js',
  startup: './startup.js',
  browser: './browser.js',
  kummer: './papers/kummer.js',
  nums: './papers/nums.js',
  'q-curve': './papers/q-curve.js',
  chains: './papers/chains.js',
  halving: './papers/halving.js',
};

export const SUITES = {
  ...REPORTED_SUITES,
  sweep: './sweep/main.js',
  'sweep-summary': './sweep/summary.js',
};

/** Ends the process if the name is none of the choices. @param {string} name @param {object} choices */
export function checkChoice(name, choices, what = 'suite') {
  if (!Object.hasOwn(choices, name)) {
    console.error(`unknown ${what} "${name}"; choose from: ${Object.keys(choices).join(', ')}`);
    process.exit(2);
  }
}
