// ab + cd with one reduction: half of a product in GF(p^2), for p = 2^127 - fold.
import { foldOf } from '../layout/shape.ts';
import { bitLength } from '../math/integers.ts';
import { Assembler } from './assembler.ts';

/** RDX times two words, in three fresh registers. */
function row(asm: Assembler, multiplier: string, [low, high]: string[]): string[] {
  const [words, spare] = [[asm.take(), asm.take(), asm.take()], asm.take()];
  asm.op('movq', multiplier, asm.multiplier());
  asm.op('mulxq', low, words[0], words[1]);
  asm.op('mulxq', high, spare, words[2]);
  asm.chain('addq', 'adcq', [spare], words.slice(1));
  asm.release(spare);
  return words;
}

/** Adds RDX times two words to `words`, whose last register takes the carries. */
function addRow(asm: Assembler, multiplier: string, factors: string[], words: string[]): void {
  const product = row(asm, multiplier, factors);
  asm.chain('addq', 'adcq', product, words);
  asm.release(...product);
}

export function dotAssembly(p: bigint): string {
  const fold = foldOf(p);
  if (fold === undefined || bitLength(p) !== 127) {
    throw new Error('GF(p^2) needs p = 2^127 - c for a small c');
  }
  const asm = new Assembler(2);
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => asm.source(name));
  const sum = [...row(asm, a[0], b), asm.take(), asm.take()];
  asm.op('xorq', sum[3], sum[3]);
  asm.op('xorq', sum[4], sum[4]);
  addRow(asm, c[0], d, sum.slice(0, 4));
  addRow(asm, a[1], b, sum.slice(1));
  addRow(asm, c[1], d, sum.slice(1));

  // 2^128 = 2 fold. Then the bits from 2^127 up fold once more, and cannot carry out.
  const top = sum[4];
  asm.op('imulq', `$${2n * fold}`, top);
  addRow(asm, `$${2n * fold}`, sum.slice(2, 4), [sum[0], sum[1], top]);
  asm.op('btrq', '$63', sum[1]);
  asm.op('adcq', top, top);
  asm.op('imulq', `$${fold}`, top);
  asm.chain('addq', 'adcq', [top], sum.slice(0, 2));
  return asm.finish(
    'fp_dot(fp *r, const fp *a, const fp *b, const fp *c, const fp *d)',
    sum.slice(0, 2),
  );
}
