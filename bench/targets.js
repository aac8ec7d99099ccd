// Times each row of targets.json beside its peer, and beside node:crypto and noble for reference.
// Usage: npm run bench -- targets [pattern], where the pattern matches "engine curve operation".
import { readFileSync } from 'node:fs';
import { curveNames } from 'xline';
import { peerSubject } from './peers.js';
import { curveNamed, subjectsOf } from './subjects.js';
import { publishTable } from './table.js';
import { timeInPasses } from './timing.js';

const REFERENCES = ['openssl', 'noble'];

const pattern = new RegExp(process.argv[2] ?? '');
const targets = JSON.parse(readFileSync(new URL('targets.json', import.meta.url), 'utf8')).filter(
  (row) => curveNames.includes(row.curve) && pattern.test(`${row.engine} ${row.curve} ${row.op}`),
);

/** @param {{ curve: string, engine: 'native' | 'wasm' }} target */
const curveOf = ({ curve, engine }) => curveNamed(curve).withEngine(engine);

const contests = timeInPasses(
  targets.map((target) => [subjectsOf(curveOf(target))[target.op](), peerSubject(target)]),
  { passes: 5, rounds: 30 },
);
const references = timeInPasses(
  targets.map((target) =>
    REFERENCES.map((peer) => (peer === target.peer ? undefined : peerSubject({ ...target, peer }))),
  ),
  { passes: 3, rounds: 4 },
);

publishTable({
  id: 'targets',
  caption: 'Times are microseconds per item.',
  columns: [
    ...['kernel', 'curve', 'operation', 'xline', 'peer', 'its time'],
    ...['ratio', 'target', 'result', 'node:crypto', 'noble'],
  ],
  rows: targets.map((target, i) => {
    const [ours, theirs] = contests[i];
    const speedup = theirs / ours;
    return [
      ...[curveOf(target).backend.kernel, target.curve, target.op, ours, target.peer, theirs],
      ...[speedup.toFixed(2), `${target.speedup}`, speedup >= target.speedup ? 'met' : 'missed'],
      ...references[i],
    ];
  }),
});
