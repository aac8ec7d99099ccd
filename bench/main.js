// Usage: npm run bench [-- SUITE [arguments]]. With no suite it runs `targets` and `startup`.
//        npm run bench -- report [SUITE...] also writes the figures into the docs.
import { checkChoice, SUITES } from './suites.js';

const COMMANDS = { ...SUITES, report: './report/main.js' };

// Taking the name out leaves a suite's own arguments in the usual place.
const chosen = process.argv.splice(2, 1);
for (const name of chosen.length > 0 ? chosen : ['targets', 'startup']) {
  checkChoice(name, COMMANDS);
  await import(COMMANDS[name]);
}
