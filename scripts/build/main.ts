// Usage: tsx scripts/build/main.ts [wasm] [addon] [dist]. It always runs the generator first.
import { generate } from '../generate/generate.ts';
import { buildAddon } from './addon.ts';
import { buildDist } from './dist.ts';
import { buildWasm } from './wasm.ts';

const steps = process.argv.slice(2);
const plans = generate();

if (steps.includes('wasm')) {
  await buildWasm(plans);
}
if (steps.includes('addon')) {
  console.log('xline: compiling the addon; the first build takes a few minutes');
  try {
    await buildAddon();
  } catch (error) {
    console.error(`${error}\nxline: the addon did not build, so Node will use wasm`);
  }
}
if (steps.includes('dist')) {
  await buildDist(plans.map(({ row }) => row));
}
