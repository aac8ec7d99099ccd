// The assembly of one prime field: the functions that native/kernel/adx builds on.
import { wordCount } from '../emit/c.ts';
import { foldOf } from '../layout/shape.ts';
import { Assembler } from './assembler.ts';
import { FoldReduction } from './fold.ts';
import { MontgomeryReduction } from './montgomery.ts';
import { multiply, scaleInPlace, square } from './product.ts';
import { addMasked, type Reduction } from './reduction.ts';
import { hasWideFold, WideFoldReduction } from './wide-fold.ts';

type FieldFunction = 'mul' | 'sqr' | 'add' | 'sub' | 'halve' | 'scale' | 'canonical';

const UNARY = '(fp *r, const fp *a)';
const BINARY = '(fp *r, const fp *a, const fp *b)';
/** Above this, a product has no register left for a pointer to each operand. */
const MOST_WORDS_WITH_TWO_POINTERS = 8;

export function reductionFor(p: bigint): Reduction {
  if (foldOf(p) !== undefined) {
    return new FoldReduction(p, wordCount(p));
  }
  return hasWideFold(p) ? new WideFoldReduction(p) : new MontgomeryReduction(p);
}

/** Whether elements are plain values, and not in Montgomery form. */
export const foldsWords = (p: bigint): boolean => !(reductionFor(p) instanceof MontgomeryReduction);

/** Each function's source, by its name after `fp_`. */
export function fieldFunctions(p: bigint): Record<FieldFunction, string> {
  const words = wordCount(p);
  const reduction = reductionFor(p);

  const product = (signature: string, body: (asm: Assembler) => string[]): string => {
    const asm = new Assembler(words);
    return asm.finish(signature, reduction.product(asm, body(asm)), true);
  };
  const inPlace = (
    signature: string,
    body: (asm: Assembler, registers: string[]) => void,
  ): string => {
    const asm = new Assembler(words);
    const registers = asm.loaded('a');
    body(asm, registers);
    return asm.finish(signature, registers);
  };

  return {
    mul: product(`fp_mul${BINARY}`, (asm) => {
      const a = words > MOST_WORDS_WITH_TWO_POINTERS ? asm.sourceInSpill('a') : asm.source('a');
      return multiply(asm, a, asm.source('b'));
    }),
    sqr: product(`fp_sqr${UNARY}`, (asm) => square(asm, asm.source('a'))),
    add: inPlace(`fp_add${BINARY}`, (asm, a) => {
      asm.chain('addq', 'adcq', asm.source('b', 'XL_WORD_OPERAND'), a);
      reduction.sum(asm, a);
    }),
    sub: inPlace(`fp_sub${BINARY}`, (asm, a) => {
      asm.chain('subq', 'sbbq', asm.source('b', 'XL_WORD_OPERAND'), a);
      reduction.difference(asm, a);
    }),
    halve: inPlace(`fp_halve${UNARY}`, (asm, a) => {
      const isOdd = asm.take();
      asm.op('btq', '$0', a[0]);
      asm.op('sbbq', isOdd, isOdd);
      addMasked(asm, p, a, isOdd);
      for (const register of a.toReversed()) {
        asm.op('rcrq', '$1', register);
      }
    }),
    scale: inPlace('fp_scale_unsigned(fp *r, const fp *a, uint64_t factor)', (asm, a) => {
      asm.multiplier('factor');
      reduction.scaled(asm, a, scaleInPlace(asm, a));
    }),
    canonical: inPlace(`fp_canonical${UNARY}`, (asm, a) => reduction.canonical(asm, a)),
  };
}

export const fieldAssembly = (p: bigint): string[] => Object.values(fieldFunctions(p));
