// One curve of each kind, on each engine, for tests of behaviour that the curves share.
import { curveNamed, rows } from './curves.js';
import { onBothEngines } from './kernels.js';

const KINDS = [
  'x25519',
  'kl2519',
  'm256mont',
  'chs127',
  'glv127j0',
  'glv127d7',
  'ed25519',
  'ed256mers',
  'p256',
  'w384mont',
  'b233',
];

/** `[label, curve]` for each sample curve that has the member. */
export const samplesWith = (member) =>
  rows
    .filter((row) => KINDS.includes(row.name))
    .flatMap((row) => onBothEngines(curveNamed(row.name)))
    .filter((curve) => member in curve)
    .map((curve) => [`${curve.name} on ${curve.backend.engine}`, curve]);

export const isSec1 = (curve) => ['weierstrass', 'binary'].includes(curve.family);
