// The main operations of every curve on both engines. Usage: node bench/curves.js [pattern]
import { curveNames, getCurve } from 'xline';
import { machine, printTable } from './report.js';
import { subjectsOf } from './subjects.js';
import { timeTogether } from './timing.js';

const OPERATIONS = ['keygen', 'getSharedSecret', 'signer.sign', 'verify'];
const pattern = new RegExp(process.argv[2] ?? '');

function* rows() {
  for (const name of curveNames.filter((each) => pattern.test(each))) {
    const curve = getCurve(name, { minSecurityLevel: 0 });
    const times = [curve, curve.withEngine('wasm')].flatMap((engine) =>
      OPERATIONS.map((operation) => subjectsOf(engine)[operation]?.()).map((subject) =>
        subject ? timeTogether([subject], 12)[0] : '',
      ),
    );
    yield [name, curve.backend.kernel, ...times];
  }
}

console.log(`${machine()}. Times are microseconds.\n`);
const headings = ['keygen', 'exchange', 'sign', 'verify'];
const columns = [
  'curve    ',
  'kernel ',
  ...headings,
  ...headings.map((heading) => `wasm ${heading}`),
];
printTable(Object.fromEntries(columns.map((heading) => [heading.trim(), heading.length])), rows());
