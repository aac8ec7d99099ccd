// p = 2^(64n) - c, for a c of two words and one more bit, as P-384 has. An element is any value that
// fits its words. Unlike Montgomery's reduction, no row waits for the one before it.
import { bitLength, powerOfTwo, toWords } from '../math/integers.ts';
import type { Assembler } from './assembler.ts';
import { addRow, firstRow } from './product.ts';
import { type Reduction, subtractIfAbove } from './reduction.ts';

const gapOf = (p: bigint): bigint => powerOfTwo(bitLength(p)) - p;

/** Six words leave room for the square of c, so that a third fold is only a carry. */
export const hasWideFold = (p: bigint): boolean => bitLength(p) === 384 && gapOf(p) >> 128n === 1n;

export class WideFoldReduction implements Reduction {
  readonly limit: bigint = powerOfTwo(384);
  /** The two words of c below its top bit. */
  private readonly gap: bigint[];
  private readonly p: bigint;

  constructor(p: bigint) {
    this.p = p;
    this.gap = toWords(gapOf(p), 2);
  }

  product(asm: Assembler, words: string[]): string[] {
    const n = asm.words;
    const high = words.slice(n).map((register, index) => asm.park(register, n + index));
    const once = this.timesGap(asm, high);
    asm.chain('addq', 'adcq', words.slice(0, n), once);
    const low = once.slice(0, n).map((register, index) => asm.park(register, index));
    const twice = this.timesGap(asm, once.slice(n));
    asm.release(...once.slice(n));
    asm.chain('addq', 'adcq', low, twice);
    // After a carry the value is below 2^259.
    this.foldCarry(asm, 'addq', 'adcq', twice.slice(0, 5));
    return twice;
  }

  scaled(asm: Assembler, words: string[], top: string): void {
    asm.op('movq', top, asm.multiplier());
    const row = firstRow(
      asm,
      this.gap.map((value) => asm.stored(value)),
    );
    // `top` is short, so this cannot carry.
    asm.op('addq', top, row[2]);
    asm.chain('addq', 'adcq', row, words);
    asm.release(...row);
    this.foldCarry(asm, 'addq', 'adcq', words);
  }

  sum(asm: Assembler, words: string[]): void {
    this.foldCarryTwice(asm, 'addq', 'adcq', words);
  }

  difference(asm: Assembler, words: string[]): void {
    this.foldCarryTwice(asm, 'subq', 'sbbq', words);
  }

  canonical(asm: Assembler, words: string[]): void {
    subtractIfAbove(asm, this.p, words);
  }

  /** `factors` times c, in three more words. */
  private timesGap(asm: Assembler, factors: string[]): string[] {
    asm.op('movq', asm.constant(this.gap[0]), asm.multiplier());
    const [lowest, ...first] = firstRow(asm, factors);
    asm.op('movq', asm.constant(this.gap[1]), asm.multiplier());
    const [next, ...rest] = addRow(asm, first, factors);
    const top = asm.take();
    asm.op('xorq', top, top);
    asm.chain('addq', 'adcq', factors, [...rest, top]);
    return [lowest, next, ...rest, top];
  }

  /** Moves the words by c if the carry flag is set. */
  private foldCarry(asm: Assembler, first: string, rest: string, words: string[]): void {
    const masked = [asm.take(), asm.take(), asm.take()];
    asm.op('sbbq', masked[2], masked[2]);
    for (const [index, value] of this.gap.entries()) {
      asm.op('movq', masked[2], masked[index]);
      asm.op('andq', asm.constant(value), masked[index]);
    }
    asm.op('negq', masked[2]);
    asm.chain(first, rest, masked, words);
    asm.release(...masked);
  }

  /** A second wrap leaves the value within c of zero, so it touches three words only. */
  private foldCarryTwice(asm: Assembler, first: string, rest: string, words: string[]): void {
    this.foldCarry(asm, first, rest, words);
    this.foldCarry(asm, first, rest, words.slice(0, 3));
  }
}
