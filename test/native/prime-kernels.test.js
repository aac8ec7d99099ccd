// Every prime-field kernel on the extreme limbs that its contract allows, against BigInt. Random
// field elements never come near these, and they are where a wrong bound would show.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CORE_FLAGS, compileAll } from '../../scripts/build/compile.ts';
import { fromRoot, writeIfChanged } from '../../scripts/build/files.ts';
import { run } from '../../scripts/build/processes.ts';
import { compileWasmCore, linkWasm, WASM_COMPILER } from '../../scripts/build/wasm.ts';
import { hasIfma } from '../../scripts/check/cpu.ts';
import { compiledKernels } from '../../scripts/generate/dispatch.ts';
import { defines, include, modulus } from '../../scripts/generate/emit/c.ts';
import { kernelUnit } from '../../scripts/generate/emit/instance.ts';
import { primeKernel } from '../../scripts/generate/kernels.ts';
import {
  digitLanesLayout,
  servesLines as digitsServeLines,
  suitsDigits,
} from '../../scripts/generate/layout/digit-lanes.ts';
import { floatLanesLayout } from '../../scripts/generate/layout/float-lanes.ts';
import { foldOf } from '../../scripts/generate/layout/shape.ts';
import { signedLayout } from '../../scripts/generate/layout/signed.ts';
import { bitLength, mod, range, toWords } from '../../scripts/generate/math/integers.ts';
import { rows } from '../support/curves.js';
import { onEveryKernel } from '../support/kernels.js';
import { seeded } from '../support/random.js';
import { elementForm, laneForm } from './limb-forms.js';

const RECORDS = 200;
const ELEMENT_RESULTS = 16;
const LARGEST = 2n ** 21n - 1n;
const EMULATION = hasIfma ? [] : ['-DXL_EMULATE_NEWER_X86'];
const CC = { program: process.env.CC ?? 'cc', flags: [...CORE_FLAGS, ...EMULATION] };

function servesLines(p, kernel) {
  if (kernel === 'ifma') {
    return digitsServeLines(digitLanesLayout(p));
  }
  return kernel !== 'avx2' || floatLanesLayout(p).line !== undefined;
}

function laneResults(p, kernel) {
  if (kernel === 'simd128' && signedLayout(p, 'hybrid').hasSmallScale) {
    return 8;
  }
  return servesLines(p, kernel) ? 7 : 3;
}

/** Compiles the probe, runs it on the words, and returns them with the results filled in. */
async function probe(label, p, kernel, words) {
  const { source, hasVectorLanes } = primeKernel(p, kernel);
  const constants = defines({
    FP_BITS: bitLength(p),
    FP_FOLD: foldOf(p) ?? 0,
    // The probe takes one step of a power, and follows no chain.
    FP_ROOT_CHAIN: '{{}}',
    HAS_VECTOR_LANES: Number(hasVectorLanes),
    SERVES_LINES: Number(servesLines(p, kernel)),
    LANE_RESULTS: laneResults(p, kernel),
  });
  const body = [
    ...constants,
    `static const xl_modulus FP_MODULUS = ${modulus(p)};`,
    ...source,
    include('../test/native/prime-probe.h'),
  ];
  const path = `.cache/probes/${label}_${kernel}`;
  writeIfChanged(`${path}.c`, `#include <stdio.h>\n${kernelUnit(kernel, body)}`);
  if (kernel !== 'simd128') {
    await run(CC.program, [
      ...(await compileAll(CC, [`${path}.c`, 'native/integer/int.c'])),
      '-o',
      path,
    ]);
    return new BigUint64Array(
      new Uint8Array(execFileSync(fromRoot(path), { input: words, maxBuffer: 1 << 26 })).buffer,
    );
  }
  const library = (await compileWasmCore()).filter((object) =>
    /integer|memory|wipe/.test(object.split('.cache')[1]),
  );
  await linkWasm([...(await compileAll(WASM_COMPILER, [`${path}.c`])), ...library], `${path}.wasm`);
  const { exports } = new WebAssembly.Instance(
    new WebAssembly.Module(readFileSync(fromRoot(`${path}.wasm`))),
  );
  const memory = new BigUint64Array(exports.memory.buffer, exports.words(), words.length);
  memory.set(words);
  exports.run();
  return memory;
}

function checkElements(p, form, take) {
  const [a, b, wide, narrow, single] = range(5).map(() => form.value(take(form.count)));
  const expected = [
    [a * b, 1n],
    [a * a, 1n],
    [a * LARGEST, 1n],
    [-a * LARGEST, 1n],
    [wide, 1n],
    [narrow * ((p + 1n) / 2n), 3n],
    [a + b, 8n],
    [a - b, 8n],
    [single * ((p + 1n) / 2n), 2n],
    ...[a * a, a * b, b * b, a * a, b * b, a ** 4n * b, b ** 4n * a].map((value) => [value, 1n]),
  ];
  for (const [index, [value, magnitude]] of expected.entries()) {
    const words = take(form.count);
    expect([form.value(words), form.fits(words, magnitude)], `result ${index}`).toEqual([
      mod(value, p),
      true,
    ]);
  }
  expect([...take(10), ...take(1)]).toEqual([...toWords(wide, 10), wide === 0n ? 1n : 0n]);
}

/** The Hadamard transform of each half. */
const mixed = ([a, b, c, d], p) => [a + b, a - b, c + d, c - d].map((value) => mod(value, p));

function checkLanes(p, kernel, form, elements, take) {
  const [a, b, narrow] = range(3).map(() => form.values(take(form.count)));
  const [ratio, x] = range(2).map(() => elements.value(take(elements.count)));
  const times = (values, factors) =>
    values.map((value, lane) => (value * mod(factors[lane], p)) % p);
  const squares = times(a, a);
  const scaledAndMultiplied =
    kernel === 'simd128'
      ? times(squares, [511n, 7n, 1n, x])
      : mixed(times(squares, [1n, ratio, 1n, x]), p);
  const expected = [
    ['product', times(a, b)],
    ['square', squares],
    ['round trip', a],
    ['scaled square', times(squares, [511n, -LARGEST, 1n, LARGEST])],
    ['scaled operand', times(a, [LARGEST, -LARGEST, 511n, 3n])],
    // The carry of `ifma` does nothing, so the Hadamard of the multiplier stays two terms.
    ['multiplier', scaledAndMultiplied, kernel === 'ifma' ? 2n : 1n],
    ['step product', times(narrow, [narrow[0], narrow[1], narrow[3], narrow[2]])],
    ['scaled Hadamard', mixed(times(a, [511n, 509n, 511n, 509n]), p)],
  ];
  expect(form.fitsLoosely(take(form.count)), 'loose product').toBe(true);
  for (const [name, values, magnitude = 1n] of expected.slice(0, laneResults(p, kernel))) {
    const words = take(form.count);
    expect([form.values(words), form.fits(words, magnitude)], name).toEqual([values, true]);
  }
}

const kernelsByField = new Map();
for (const { name, field } of rows.filter((row) => row.field.kind !== 'binary')) {
  const known = kernelsByField.get(field.p) ?? {
    form: field.form,
    label: name,
    p: BigInt(field.p),
    kernels: new Set(),
  };
  kernelsByField.set(field.p, known);
  const running = compiledKernels(onEveryKernel(name).map(({ backend }) => backend.kernel));
  // Wherever AVX2 runs, `ifma` can be emulated.
  const emulated = running.includes('avx2') && suitsDigits(known.p) ? ['ifma'] : [];
  for (const kernel of [...running, ...emulated]) {
    // The assembly under GF(p^2) has other bounds, which quadratic-kernels.test.js checks.
    if (field.kind === 'prime' || kernel !== 'adx') {
      known.kernels.add(kernel);
    }
  }
}

describe.each([...kernelsByField.values()])('$form', ({ label, p, kernels }) => {
  // Most of the time is the compiler's.
  test.concurrent.for([...kernels])('%s', async (kernel, { skip }) => {
    skip(kernel === 'simd128' && !existsSync(WASM_COMPILER.program), 'Emscripten is not installed');
    const random = seeded(`${label} ${kernel}`);
    const elements = elementForm(p, kernel, random);
    const lanes = primeKernel(p, kernel).hasVectorLanes && laneForm(p, kernel, random);
    const room = (count) => new Array(count).fill(0n);
    const input = range(RECORDS).flatMap(() => [
      ...[4n, 4n, 16n, 2n, 1n].flatMap(elements.draw),
      ...room(ELEMENT_RESULTS * elements.count + 11),
      ...(lanes
        ? [
            ...lanes.draw(),
            ...lanes.draw(),
            ...lanes.draw(2n),
            ...[1n, 1n].flatMap(elements.draw),
            ...room((1 + laneResults(p, kernel)) * lanes.count),
          ]
        : []),
    ]);
    const output = await probe(label, p, kernel, BigUint64Array.from(input));
    let position = 0;
    const take = (count) => {
      position += count;
      return [...output.subarray(position - count, position)];
    };
    for (const _ of range(RECORDS)) {
      checkElements(p, elements, take);
      if (lanes) {
        checkLanes(p, kernel, lanes, elements, take);
      }
    }
    expect(position).toBe(input.length);
  });
});
