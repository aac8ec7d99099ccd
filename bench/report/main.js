// Runs suites and writes their figures into the docs. Usage: npm run bench -- report [SUITE...]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { plainEnvironment } from '../child.js';
import { checkChoice, REPORTED_SUITES, SUITES } from '../suites.js';
import { markdownTable } from '../table.js';
import { writeBlock } from './blocks.js';
import { writeHeadlines } from './headlines.js';

/** @typedef {import('../table.js').Figure} Figure */

/**
 * A process of its own keeps a suite from the JIT state and the garbage of the others.
 * @param {string} suite @returns {Promise<Figure[] | undefined>} nothing if the suite failed
 */
async function figuresOf(suite) {
  const child = fork(new URL('../main.js', import.meta.url), [suite], { env: plainEnvironment() });
  const figures = [];
  child.on('message', (figure) => figures.push(figure));
  const [status] = await once(child, 'close');
  return status === 0 ? figures : undefined;
}

/** @param {string} suite @param {Figure} figure */
function write(suite, figure) {
  const source = `\`npm run bench -- ${suite}\` on ${figure.hardware}.`;
  writeBlock(figure.id, `${source}\n${figure.caption}\n\n${markdownTable(figure)}`);
  if (figure.id === 'targets') {
    writeHeadlines(figure);
  }
}

const named = process.argv.slice(2);
const suites = named.length > 0 ? named : Object.keys(REPORTED_SUITES);
for (const suite of suites) {
  checkChoice(suite, SUITES);
}

const failed = [];
for (const suite of suites) {
  console.log(`== ${suite}, from ${Math.round(performance.now() / 1000)} s\n`);
  const figures = await figuresOf(suite);
  if (figures === undefined) {
    failed.push(suite);
  }
  for (const figure of figures ?? []) {
    write(suite, figure);
  }
}
if (failed.length > 0) {
  console.error(`these suites failed, and their figures are unchanged: ${failed.join(', ')}`);
  process.exitCode = 1;
}
