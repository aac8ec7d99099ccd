// The GF(p^2) kernels on extreme limbs, which random curve points never reach.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { CORE_FLAGS } from '../../scripts/build/compile.ts';
import { fromRoot } from '../../scripts/build/files.ts';
import { compileWasmCore, linkWasm } from '../../scripts/build/wasm.ts';
import { cpuHas } from '../../scripts/check/cpu.ts';
import { kernelUnit } from '../../scripts/generate/emit/instance.ts';
import { fieldCode } from '../../scripts/generate/fields.ts';
import { complexLayout } from '../../scripts/generate/layout/complex.ts';
import { range } from '../../scripts/generate/math/integers.ts';
import { fieldOf } from '../../scripts/generate/rows.ts';
import { curveNamed, rows } from '../support/curves.js';
import { quadraticField } from '../support/quadratic-curve.js';
import { seeded } from '../support/random.js';
import { laneForm } from './limb-forms.js';

const TOOLS = fromRoot('.tools/emscripten/bin');
const RECORDS = 1500;
const LANE_RECORDS = 500;
/** Two operands and ten results: see quadratic-probe.h. */
const ELEMENTS = 12;

const folder = mkdtempSync(join(tmpdir(), 'xline-quadratic-'));
afterAll(() => rmSync(folder, { recursive: true }));

function writeProbe(row, kernel, headers, name = 'quadratic-probe') {
  const path = join(folder, `${row.name}_${kernel}.c`);
  const probe = `#include "${fromRoot(`test/native/${name}.h`)}"`;
  writeFileSync(
    path,
    headers + kernelUnit(kernel, [...fieldCode(fieldOf(row), kernel).source, probe]),
  );
  return path;
}

function nativeProbe(row, kernel, name) {
  const program = join(folder, `${row.name}_${kernel}`);
  const source = writeProbe(row, kernel, '#include <stdio.h>\n', name);
  execFileSync(process.env.CC ?? 'cc', [...CORE_FLAGS, source, '-o', program], { cwd: fromRoot() });
  return program;
}

/** Fills the operands of each record, runs the kernel, and yields each record's elements as words. */
function* probed(words, width, operand, run) {
  const slice = (array, index) => array.subarray(index * width, (index + 1) * width);
  for (let record = 0; record < RECORDS; record++) {
    slice(words, record * ELEMENTS).set(operand());
    slice(words, record * ELEMENTS + 1).set(operand());
  }
  run();
  for (let record = 0; record < RECORDS; record++) {
    yield Array.from({ length: ELEMENTS }, (_, i) => [...slice(words, record * ELEMENTS + i)]);
  }
}

function expectResults(f, [a, b, ...results]) {
  const expected = [
    f.mul(a, b),
    f.mul(a, a),
    a,
    f.add(a, b),
    f.sub(a, b),
    f.mul(a, f.of(0, 1)),
    f.mul(a, f.of((f.p + 1n) / 2n)),
    f.of(a[0], -a[1]),
    f.of(b[1], b[0]),
    f.mul(a, f.of(b[0])),
  ];
  expect(`${results}`, `${[a, b]}`).toBe(`${expected}`);
}

describe.each(rows.filter((row) => row.field.kind === 'quadratic'))('$name', (row) => {
  const f = quadraticField(BigInt(row.field.p));
  const random = seeded(`quadratic/${row.name}`);
  const hasAdx = ['adx', 'avx2', 'ifma'].includes(curveNamed(row.name).backend.kernel);

  test.runIf(hasAdx)('the assembly keeps every part in [0, 2p]', () => {
    const program = nativeProbe(row, 'adx');
    const top = 2n * f.p;
    const edges = [
      0n,
      1n,
      2n ** 64n - 1n,
      2n ** 64n,
      f.p - 1n,
      f.p,
      2n ** 127n,
      top - 2n ** 64n,
      top - 1n,
      top,
    ];
    const part = () => (random.integer(4) === 0 ? random.below(top) : random.pick(edges));
    const operand = () => [part(), part()].flatMap((value) => [value, value >> 64n]);
    const words = new BigUint64Array(RECORDS * ELEMENTS * 4);
    const bytes = new Uint8Array(words.buffer);
    const run = () => bytes.set(execFileSync(program, { input: bytes }));
    for (const record of probed(words, 4, operand, run)) {
      const elements = record.map(([a, b, c, d]) => [a + (b << 64n), c + (d << 64n)]);
      expect(elements.flat().every((value) => value <= top)).toBe(true);
      expectResults(
        f,
        elements.map((parts) => f.of(...parts)),
      );
    }
  });

  // With `ifma`, the prime's own test already draws operands as large as Karatsuba's sums.
  test.runIf(hasAdx && cpuHas('avx2'))('the lanes of avx2 have room for Karatsuba', () => {
    const form = laneForm(f.p, 'avx2', random);
    const partsIn = (words) =>
      range(words.length / form.count).map((i) =>
        words.slice(i * form.count, (i + 1) * form.count),
      );
    const elementsOf = (re, im) =>
      form.values(re).map((value, i) => f.of(value, form.values(im)[i]));
    const operands = range(4 * LANE_RECORDS).map(() => form.draw());
    const output = execFileSync(nativeProbe(row, 'avx2', 'quadratic-lanes-probe'), {
      input: BigUint64Array.from(operands.flat()),
    });
    const results = partsIn([...new BigUint64Array(new Uint8Array(output).buffer)]);
    expect(results.every((part) => form.fits(part, 1n))).toBe(true);
    for (let first = 0; first < operands.length; first += 4) {
      const [a, b, product, square] = [operands, results].flatMap((parts) =>
        [first, first + 2].map((at) => elementsOf(parts[at], parts[at + 1])),
      );
      expect(product).toEqual(a.map((element, lane) => f.mul(element, b[lane])));
      expect(square).toEqual(a.map((element) => f.mul(element, element)));
    }
  });

  test.runIf(existsSync(TOOLS))('wasm brings magnitude 4 back to 1', async () => {
    const module = join(folder, `${row.name}.wasm`);
    const object = `${module}.o`;
    const flags = [...CORE_FLAGS, '-msimd128', '-c', writeProbe(row, 'simd128', ''), '-o', object];
    const env = { ...process.env, PATH: `${TOOLS}${delimiter}${process.env.PATH}` };
    execFileSync(join(TOOLS, 'emcc'), flags, { cwd: fromRoot(), env });
    const library = (await compileWasmCore()).filter((path) => /(wipe|memory)\.c\.o$/.test(path));
    await linkWasm([object, ...library], module);
    const { exports } = (await WebAssembly.instantiate(readFileSync(module))).instance;
    // A real and an imaginary word for each limb.
    const layout = complexLayout(f.p);
    const units = layout.units.flatMap((unit) => [unit, unit]);
    const limb = (unit) =>
      random.pick([1n, -1n]) *
      (4n * unit - random.below(random.pick([1n, unit >> 8n, unit >> 8n, 4n * unit])));
    const part = (words, index) =>
      [0, 1, 2].reduce((sum, k) => sum + (words[2 * k + index] << BigInt(layout.offsets[k])), 0n);
    const words = new BigInt64Array(
      exports.memory.buffer,
      exports.records(),
      RECORDS * ELEMENTS * 6,
    );
    for (const record of probed(
      words,
      6,
      () => units.map(limb),
      () => exports.probe(RECORDS),
    )) {
      const carried = record.slice(2, 5).flat();
      expect(carried.every((word, i) => word * word <= units[i % 6] ** 2n)).toBe(true);
      expectResults(
        f,
        record.map((each) => f.of(part(each, 0), part(each, 1))),
      );
    }
  });
});
