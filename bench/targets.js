// Times each row of targets.json beside its peer, and beside node:crypto and noble for reference.
// Usage: node bench/targets.js [pattern], where the pattern matches "engine curve operation".
import { readFileSync } from 'node:fs';
import { curveNames, getCurve } from 'xline';
import { peerSubject } from './peers.js';
import { machine, printTable } from './report.js';
import { subjectsOf } from './subjects.js';
import { timeTogether } from './timing.js';

const pattern = new RegExp(process.argv[2] ?? '');
const targets = JSON.parse(readFileSync(new URL('targets.json', import.meta.url), 'utf8')).filter(
  (row) => curveNames.includes(row.curve) && pattern.test(`${row.engine} ${row.curve} ${row.op}`),
);

function* rows() {
  for (const row of targets) {
    const curve = getCurve(row.curve, { minSecurityLevel: 0 }).withEngine(row.engine);
    const [ours, theirs] = timeTogether([subjectsOf(curve)[row.op](), peerSubject(row)], 150);
    const others = ['openssl', 'noble'].map((peer) => {
      const subject = peer === row.peer ? undefined : peerSubject({ ...row, peer });
      return subject ? timeTogether([subject], 10)[0] : '';
    });
    const speedup = theirs / ours;
    const verdict = speedup >= row.speedup ? 'met' : 'missed';
    yield [
      curve.backend.kernel,
      row.curve,
      row.op,
      ours,
      row.peer,
      theirs,
      speedup.toFixed(2),
      `${row.speedup}`,
      verdict,
      ...others,
    ];
  }
}

console.log(`${machine()}. Times are microseconds per item.\n`);
const columns = {
  kernel: 8,
  curve: 9,
  operation: 21,
  xline: 6,
  peer: 10,
  'its time': 8,
  ratio: 5,
  target: 6,
  result: 6,
  'node:crypto': 11,
  noble: 6,
};
printTable(columns, rows());
