// p = 2^bits - c. An element is any value that fits its words, and what overflows them is folded.
import { bitLength, powerOfTwo } from '../math/integers.ts';
import type { Assembler } from './assembler.ts';
import { scaleInPlace } from './product.ts';
import { type Reduction, subtractIfAbove } from './reduction.ts';

export class FoldReduction implements Reduction {
  readonly limit: bigint;
  private readonly c: bigint;
  private readonly spareBits: number;
  /** 2^(64 * words) modulo p. */
  private readonly wordFold: bigint;
  private readonly p: bigint;

  constructor(p: bigint, words: number) {
    this.p = p;
    this.limit = powerOfTwo(64 * words);
    this.c = powerOfTwo(bitLength(p)) - p;
    this.spareBits = 64 * words - bitLength(p);
    this.wordFold = this.c << BigInt(this.spareBits);
    if (bitLength(this.wordFold) > 62) {
      throw new Error('the fold constant could overflow a word');
    }
  }

  product(asm: Assembler, words: string[]): string[] {
    const high = words.slice(asm.words);
    asm.op('movq', asm.constant(this.wordFold), asm.multiplier());
    this.scaled(asm, high, scaleInPlace(asm, high, words.slice(0, asm.words)));
    return high;
  }

  scaled(asm: Assembler, words: string[], top: string): void {
    if (bitLength(this.wordFold) > 30) {
      const high = asm.take();
      asm.op('movq', asm.constant(this.wordFold), asm.multiplier());
      asm.op('mulxq', top, top, high);
      asm.chain('addq', 'adcq', [top, high], words);
      // After a carry the value is below 2^125, so the next one stops in the second word.
      this.foldCarry(asm, 'addq', 'adcq', words.slice(0, 2), top);
    } else if (this.spareBits > 0) {
      asm.op('shldq', `$${this.spareBits}`, words[words.length - 1], top);
      this.foldAboveBits(asm, words, top);
    } else {
      asm.op('imulq', `$${this.wordFold}`, top);
      asm.chain('addq', 'adcq', [top], words);
      this.foldCarry(asm, 'addq', 'adcq', words.slice(0, 1), top);
    }
  }

  sum(asm: Assembler, words: string[]): void {
    this.foldCarryTwice(asm, 'addq', 'adcq', words);
  }

  difference(asm: Assembler, words: string[]): void {
    this.foldCarryTwice(asm, 'subq', 'sbbq', words);
  }

  canonical(asm: Assembler, words: string[]): void {
    if (this.spareBits > 0) {
      const above = asm.take();
      asm.op('movq', words[words.length - 1], above);
      asm.op('shrq', `$${64 - this.spareBits}`, above);
      this.foldAboveBits(asm, words, above);
    }
    subtractIfAbove(asm, this.p, words);
  }

  /** `above` holds all bits from 2^bits up. The result has room, so it cannot carry out. */
  private foldAboveBits(asm: Assembler, words: string[], above: string): void {
    asm.op('andq', asm.constant(powerOfTwo(64 - this.spareBits) - 1n), words[words.length - 1]);
    asm.op('imulq', `$${this.c}`, above);
    asm.chain('addq', 'adcq', [above], words);
  }

  private foldCarry(
    asm: Assembler,
    first: string,
    rest: string,
    words: string[],
    spare: string,
  ): void {
    asm.op('sbbq', spare, spare);
    asm.op('andq', asm.constant(this.wordFold), spare);
    asm.chain(first, rest, [spare], words);
  }

  /** A second wrap leaves the value within the fold of zero, so it touches the low word only. */
  private foldCarryTwice(asm: Assembler, first: string, rest: string, words: string[]): void {
    const spare = asm.take();
    this.foldCarry(asm, first, rest, words, spare);
    this.foldCarry(asm, first, rest, words.slice(0, 1), spare);
  }
}
