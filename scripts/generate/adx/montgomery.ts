// Montgomery's reduction, for primes that end in ones.
import { wordCount } from '../emit/c.ts';
import { bitLength, powerOfTwo, range, toWords } from '../math/integers.ts';
import type { Assembler } from './assembler.ts';
import { addRow } from './product.ts';
import { addMasked, type Reduction, subtractIfAbove } from './reduction.ts';

export class MontgomeryReduction implements Reduction {
  /** With 4p < R, elements may pass p: a product of two below 2p is below 2p as it stands. */
  private readonly hasRoom: boolean;
  readonly limit: bigint;
  private readonly p: bigint;

  constructor(p: bigint) {
    this.p = p;
    this.hasRoom = 4n * p < powerOfTwo(64 * wordCount(p));
    this.limit = this.hasRoom ? 2n * p : p;
  }

  /** The low half is reduced by itself, to at most p, and then the high half is added. */
  product(asm: Assembler, words: string[]): string[] {
    const n = asm.words;
    const high = words.slice(n).map((register, index) => asm.park(register, n + index));
    let window = words.slice(0, n).map((location) => asm.fetch(location));
    for (const _ of range(n)) {
      window = this.sparseRow(asm, window);
    }
    asm.chain('addq', 'adcq', high, window);
    asm.release(...high);
    if (!this.hasRoom) {
      this.sum(asm, window);
    }
    return window;
  }

  /** Barrett's quotient from the top 64 bits is at most one short. */
  scaled(asm: Assembler, words: string[], top: string): void {
    const n = words.length;
    const bits = bitLength(this.p);
    const quotient = asm.multiplier();
    asm.op('movq', words[n - 1], quotient);
    asm.op('shrdq', `$${bits - 42 - 64 * (n - 1)}`, top, quotient);
    asm.op('mulxq', asm.stored(powerOfTwo(bits + 62) / this.p), quotient, quotient);
    asm.op('shrq', '$40', quotient);
    // Subtracts quotient * p by adding quotient * (2^(64n) - p).
    asm.op('subq', quotient, top);
    const above = addRow(
      asm,
      words,
      toWords(-this.p, n).map((value) => asm.stored(value)),
    )[n];
    if (!this.hasRoom) {
      asm.op('addq', above, top);
      asm.release(above);
      subtractIfAbove(asm, this.p, words, top);
    }
  }

  sum(asm: Assembler, words: string[]): void {
    if (this.hasRoom) {
      subtractIfAbove(asm, this.limit, words);
      return;
    }
    const top = asm.take();
    asm.op('movq', '$0', top);
    asm.op('adcq', '$0', top);
    subtractIfAbove(asm, this.p, words, top);
  }

  difference(asm: Assembler, words: string[]): void {
    const mask = asm.take();
    asm.op('sbbq', mask, mask);
    addMasked(asm, this.limit, words, mask);
  }

  canonical(asm: Assembler, words: string[]): void {
    subtractIfAbove(asm, this.p, words);
  }

  /**
   * Where p + 1 ends in zero words, the low word is its own quotient and only the other words of
   * p + 1 are multiplied. If those stand two apart, their products need a single carry chain.
   */
  private sparseRow(asm: Assembler, window: string[]): string[] {
    const n = window.length;
    const successor = toWords(this.p + 1n, n);
    const used = range(n).filter((j) => successor[j] !== 0n);
    if (used[0] === 0 || used.some((j, index) => j !== n - 1 - 2 * (used.length - 1 - index))) {
      throw new Error('kernel/adx needs p + 1 to have few words, which stand two apart');
    }
    const [high, low] = [window[0], asm.take()];
    asm.op('movq', window[0], asm.multiplier());
    for (const j of used) {
      asm.op('mulxq', asm.stored(successor[j]), low, high);
      asm.op(j === used[0] ? 'addq' : 'adcq', low, window[j]);
      asm.op('adcq', ...(j === n - 1 ? ['$0', high] : [high, window[j + 1]]));
    }
    asm.release(low);
    return [...window.slice(1), high];
  }
}
