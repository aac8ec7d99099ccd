import { curveNames, getCurve } from 'xline';
import { exercise } from './exercise.js';

const curves = curveNames.map((name) => getCurve(name, { minSecurityLevel: 0 }));
const kernels = [...new Set(curves.map((curve) => curve.backend.kernel))].sort();
console.log(JSON.stringify({ arch: process.arch, kernels, ...exercise(curves) }));
