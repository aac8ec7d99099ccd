// What a reduction shape supplies, and the steps that shapes share.
import { toWords } from '../math/integers.ts';
import type { Assembler } from './assembler.ts';

/** Each method works on registers in place, or returns the registers of its result. */
export interface Reduction {
  /** Every element stays below this. */
  readonly limit: bigint;
  product(asm: Assembler, words: string[]): string[];
  /** RDX has just multiplied the words, and `top` is what came out above them. */
  scaled(asm: Assembler, words: string[], top: string): void;
  /** The carry flag holds the bit above a sum. */
  sum(asm: Assembler, words: string[]): void;
  /** The carry flag says that a difference went below zero. */
  difference(asm: Assembler, words: string[]): void;
  /** Brings the value below p. */
  canonical(asm: Assembler, words: string[]): void;
}

/** Subtracts p unless that would go below zero. `top` holds the bit above the words. */
export function subtractIfAbove(asm: Assembler, p: bigint, words: string[], top?: string): void {
  const before = words.map((register, index) => asm.copy(register, index));
  const prime = toWords(p, words.length).map((value) => asm.constant(value));
  asm.chain('subq', 'sbbq', prime, top === undefined ? words : [...words, top]);
  for (const [index, register] of words.entries()) {
    asm.op('cmovcq', before[index], register);
  }
  asm.release(...before);
}

/** Adds p where `mask` is all ones. The masking comes first, since AND clears the carry flag. */
export function addMasked(asm: Assembler, p: bigint, words: string[], mask: string): void {
  const masked = toWords(p, words.length).map((value) => {
    if (value === 0n || BigInt.asIntN(64, value) === -1n) {
      return value === 0n ? '$0' : mask;
    }
    const register = asm.take();
    asm.op('movq', mask, register);
    asm.op('andq', asm.constant(value), register);
    return register;
  });
  asm.chain('addq', 'adcq', masked, words);
}
