// Table 12 of Karati and Sarkar, and the P-256 row of their Table 11, beside the public API.
import { curveNamed, subjectsOf } from '../subjects.js';
import { publishTable, withRatio } from '../table.js';
import { timeTogether } from '../timing.js';

/** Cycles on Haswell and on Skylake. The others are compared with the first curve. */
const PAPER = {
  getSharedSecret: {
    x25519: [140_475, 136_728],
    kl2519: [98_715, 91_392],
    kl25519: [137_916, 120_446],
    kl2663: [143_178, 126_770],
    p256: [291_000],
  },
  getPublicKey: {
    x25519: [129_825, 126_518],
    kl2519: [80_925, 74_984],
    kl25519: [101_358, 92_694],
    kl2663: [98_649, 91_674],
  },
};
const BASES = { getSharedSecret: 'variable', getPublicKey: 'fixed' };

/** @param {string} operation */
function rowsOf(operation) {
  const cycles = PAPER[operation];
  const names = Object.keys(cycles);
  const subjects = names.map((name) => subjectsOf(curveNamed(name))[operation]());
  const times = timeTogether(subjects, 150);
  return names.map((name, i) => [
    BASES[operation],
    name,
    ...cycles.x25519.map((baseline, cpu) => withRatio(cycles[name][cpu], baseline)),
    withRatio(times[i], times[0]),
  ]);
}

publishTable({
  id: 'kummer',
  caption: `In brackets, the share of x25519's time. The lines run on ${curveNamed('kl2519').backend.kernel}.`,
  columns: ['base', 'curve', 'paper: Haswell cycles', 'paper: Skylake cycles', 'here: µs'],
  rows: Object.keys(PAPER).flatMap(rowsOf),
});
