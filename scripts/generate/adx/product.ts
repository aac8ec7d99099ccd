// Unreduced products. Each returns 2n words, of which the high n are in registers.
import { range } from '../math/integers.ts';
import type { Assembler } from './assembler.ts';

/** RDX times `factors`, in fresh registers. `finished` may move the lowest word away. */
export function firstRow(
  asm: Assembler,
  factors: string[],
  finished = (low: string): string => low,
): string[] {
  const row = [asm.take(), asm.take()];
  asm.op('mulxq', factors[0], row[0], row[1]);
  row[0] = finished(row[0]);
  const low = asm.take();
  for (let j = 1; j < factors.length; j++) {
    row.push(asm.take());
    asm.op('mulxq', factors[j], low, row[j + 1]);
    asm.op(j === 1 ? 'addq' : 'adcq', low, row[j]);
  }
  if (factors.length > 1) {
    asm.op('adcq', '$0', row[factors.length]);
  }
  asm.release(low);
  return row;
}

/**
 * Adds RDX times `factors` to as many registers, which gives one word more. Low halves ride the
 * carry flag and high halves the overflow flag.
 */
export function addRow(
  asm: Assembler,
  window: string[],
  factors: string[],
  finished = (low: string): string => low,
): string[] {
  const row = [...window];
  const [low, high] = [asm.take(), asm.take()];
  const last = factors.length - 1;
  asm.op('xorq', low, low);
  for (let j = 0; j <= last; j++) {
    asm.op('mulxq', factors[j], low, high);
    asm.op('adcxq', low, row[j]);
    if (j < last) {
      asm.op('adoxq', high, row[j + 1]);
    }
    if (j === 0) {
      row[0] = finished(row[0]);
    }
  }
  addBothCarries(asm, high, low);
  asm.release(low);
  return [...row, high];
}

export function addBothCarries(asm: Assembler, target: string, spare: string): void {
  asm.op('movq', '$0', spare);
  asm.op('adoxq', spare, target);
  asm.op('adcxq', spare, target);
}

export function multiply(asm: Assembler, a: string[], b: string[]): string[] {
  let product: string[] = [];
  for (const i of range(a.length)) {
    asm.op('movq', a[i], asm.multiplier());
    const finished = (low: string): string => asm.park(low, i);
    const row = i === 0 ? firstRow(asm, b, finished) : addRow(asm, product.slice(i), b, finished);
    product = [...product.slice(0, i), ...row];
  }
  return product;
}

type Parking = (register: string, column: number) => string;

/** The sum of a[i] * a[j] for i < j, by rows. Its word k is at index k, from 1 up. */
function triangle(asm: Assembler, a: string[], parkLow: Parking): string[] {
  const product: string[] = [];
  for (const i of range(a.length - 1)) {
    asm.op('movq', a[i], asm.multiplier());
    const start = 2 * i + 1;
    const others = a.slice(i + 1);
    const row = i === 0 ? firstRow(asm, others) : addRow(asm, product.slice(start), others);
    for (const [j, register] of row.entries()) {
      product[start + j] = j < 2 ? parkLow(register, start + j) : register;
    }
  }
  return product;
}

/** The same for four words, with a shorter wait: all products but a1 * a2 share one carry chain. */
function fourWordTriangle(asm: Assembler, a: string[]): string[] {
  const product = ['', ...range(6).map(() => asm.take())];
  const [low, high] = [asm.take(), asm.take()];
  for (const column of [1, 2, 3, 4, 5]) {
    const [multiplier, factor] = column <= 3 ? [a[0], a[column]] : [a[3], a[column - 3]];
    if (column === 1 || column === 4) {
      asm.op('movq', multiplier, asm.multiplier());
    }
    asm.op('mulxq', factor, column === 1 ? product[1] : low, product[column + 1]);
    if (column > 1) {
      asm.op(column === 2 ? 'addq' : 'adcq', low, product[column]);
    }
  }
  asm.op('adcq', '$0', product[6]);
  asm.op('movq', a[1], asm.multiplier());
  asm.op('mulxq', a[2], low, high);
  asm.chain('addq', 'adcq', [low, high], product.slice(3));
  asm.release(low, high);
  return product;
}

/** The products off the diagonal once, then one pass that doubles them and adds the squares. */
export function square(asm: Assembler, a: string[]): string[] {
  const n = a.length;
  const parkLow: Parking = (register, column) =>
    column < n ? asm.park(register, column) : register;
  const product = n === 4 ? fourWordTriangle(asm, a) : triangle(asm, a, parkLow);

  const halves = [asm.take(), asm.take()];
  asm.op('xorq', halves[0], halves[0]);
  for (const column of range(2 * n)) {
    const half = halves[column % 2];
    if (column % 2 === 0) {
      asm.op('movq', a[column / 2], asm.multiplier());
      asm.op('mulxq', asm.multiplier(), halves[0], halves[1]);
    }
    if (column === 0) {
      product[0] = asm.copy(half, 0);
    } else if (column === 2 * n - 1) {
      addBothCarries(asm, half, halves[0]);
      product[column] = half;
    } else {
      const register = asm.fetch(product[column]);
      asm.op('adcxq', register, register);
      asm.op('adoxq', half, register);
      product[column] = parkLow(register, column);
    }
  }
  asm.release(halves[0]);
  return product;
}

/** Multiplies registers by RDX in place, adds `addends` if given, and returns the word above. */
export function scaleInPlace(asm: Assembler, words: string[], addends: string[] = []): string {
  const highs = [asm.take(), asm.take()];
  asm.op('xorq', highs[0], highs[0]);
  for (const [j, register] of words.entries()) {
    asm.op('mulxq', register, register, highs[j % 2]);
    if (j < addends.length) {
      asm.op('adcxq', addends[j], register);
    }
    if (j > 0) {
      asm.op('adoxq', highs[(j + 1) % 2], register);
    }
  }
  const [top, spare] = words.length % 2 === 1 ? highs : highs.reverse();
  addBothCarries(asm, top, spare);
  asm.release(spare, ...addends);
  return top;
}
