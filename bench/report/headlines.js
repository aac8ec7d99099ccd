// The README's chart and its alt text, from the table of targets.
import { writeFileSync } from 'node:fs';
import { ROOT, writeBlock } from './blocks.js';
import { drawChart, times } from './chart.js';

const CHART = 'docs/speed.svg';

/** Each row is a curve, an operation with a target on both engines, and its name in the chart. */
const HEADLINES = {
  "libsodium's X25519 and Ed25519": [
    ['chs127', 'getSharedSecret', 'key exchange'],
    ['kl2519', 'getSharedSecret', 'key exchange'],
    ['x25519', 'getSharedSecret', 'key exchange'],
    ['ed25519', 'signer.sign', 'signing, with a signer'],
    ['ed25519', 'verify', 'verification'],
  ],
  'the same curve in node:crypto': [
    ['p256', 'getSharedSecret', 'key exchange'],
    ['p384', 'getSharedSecret', 'key exchange'],
    ['b233', 'getSharedSecret', 'key exchange'],
  ],
};

/** @param {import('../table.js').Table} targets @returns {import('./chart.js').Panel[]} */
export function headlinePanels({ columns, rows }) {
  const records = rows.map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));
  function ratioOf(curve, operation, isWasm) {
    const record = records
      .filter((each) => each.curve === curve && each.operation === operation)
      .find((each) => (each.kernel === 'simd128') === isWasm);
    if (record === undefined) {
      throw new Error(`the chart needs ${curve} ${operation} on both engines`);
    }
    return Number(record.ratio);
  }
  return Object.entries(HEADLINES).map(([peer, headlines]) => ({
    peer,
    rows: headlines.map(([curve, operation, label]) => ({
      curve,
      label,
      addon: ratioOf(curve, operation, false),
      wasm: ratioOf(curve, operation, true),
    })),
  }));
}

/** @param {import('./chart.js').Panel} panel */
function inWords({ peer, rows }) {
  const results = rows.map(
    ({ curve, label, addon, wasm }) => `${curve} ${label}, ${times(addon)} and ${times(wasm)}`,
  );
  return `Over ${peer}: ${results.join('; ')}.`;
}

/** @param {import('../table.js').Figure} targets */
export function writeHeadlines(targets) {
  const panels = headlinePanels(targets);
  const words = ['Speed-up of the addon and of wasm.', ...panels.map(inWords)].join(' ');
  writeFileSync(new URL(CHART, ROOT), drawChart(panels, targets.hardware));
  writeBlock('headlines', `![${words}](${CHART})`);
}
