// The assembly under GF(p^2), for p = 2^127 - c. An element lies in [0, 2p], so that a sum or
// difference needs one correction. A factor may be any two words.
import { foldOf } from '../layout/shape.ts';
import { bitLength } from '../math/integers.ts';
import { Assembler } from './assembler.ts';
import { fieldFunctions } from './field.ts';

/** One word times another, in two fresh registers. RDX holds the first. */
function wordProduct(asm: Assembler, factor: string): string[] {
  const halves = [asm.take(), asm.take()];
  asm.op('mulxq', factor, ...halves);
  return halves;
}

/** One word times two, in three fresh registers. */
function row(asm: Assembler, multiplier: string, factors: string[]): string[] {
  asm.op('movq', multiplier, asm.multiplier());
  const [[low, middle], [spare, high]] = factors.map((factor) => wordProduct(asm, factor));
  asm.chain('addq', 'adcq', [spare], [middle, high]);
  asm.release(spare);
  return [low, middle, high];
}

function addInto(asm: Assembler, addend: string[], words: string[]): void {
  asm.chain('addq', 'adcq', addend, words);
  asm.release(...addend);
}

function zero(asm: Assembler): string {
  const register = asm.take();
  asm.op('xorq', register, register);
  return register;
}

/** Folds four or five words by 2^128 = 2c, then the bits from 2^127 up. That cannot carry out. */
function reduce(asm: Assembler, c: bigint, words: string[]): string[] {
  const [low, high] = [words.slice(0, 2), words.slice(2)];
  let folded: string[];
  if (c === 1n) {
    folded = high.length === 3 ? high : [...high, zero(asm)];
    asm.chain('addq', 'adcq', folded, folded);
  } else {
    folded = row(asm, `$${2n * c}`, high.slice(0, 2));
    if (high.length === 3) {
      asm.op('imulq', `$${2n * c}`, high[2]);
      asm.op('addq', high[2], folded[2]);
    }
  }
  const top = folded[2];
  asm.chain('addq', 'adcq', folded.slice(0, 2), [...low, top]);
  asm.op('btrq', '$63', low[1]);
  asm.op('adcq', top, top);
  if (c !== 1n) {
    asm.op('imulq', `$${c}`, top);
  }
  asm.chain('addq', 'adcq', [top], low);
  return low;
}

function product(asm: Assembler, a: string[], b: string[]): string[] {
  const [first, second] = a.map((multiplier) => row(asm, multiplier, b));
  asm.chain('addq', 'adcq', first.slice(1), second);
  asm.release(...first.slice(1));
  return [first[0], ...second];
}

function square(asm: Assembler, a: string[]): string[] {
  asm.op('movq', a[0], asm.multiplier());
  const cross = wordProduct(asm, a[1]);
  const words = wordProduct(asm, asm.multiplier());
  asm.op('movq', a[1], asm.multiplier());
  words.push(...wordProduct(asm, asm.multiplier()));
  asm.chain('addq', 'adcq', cross, words.slice(1));
  addInto(asm, cross, words.slice(1));
  return words;
}

/** ab + cd in five words. */
function dotProduct(asm: Assembler): string[] {
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => asm.source(name));
  const sum = [...row(asm, a[0], b), zero(asm)];
  addInto(asm, row(asm, c[0], d), sum);
  sum.push(zero(asm));
  addInto(asm, row(asm, a[1], b), sum.slice(1));
  addInto(asm, row(asm, c[1], d), sum.slice(1));
  return sum;
}

/** Moves the result by 2p where the carry flag says that it wrapped round 2^128. */
function unwrap(asm: Assembler, c: bigint, first: string, rest: string, words: string[]): string[] {
  const mask = asm.take();
  asm.op('sbbq', mask, mask);
  asm.op('andq', `$${2n * c}`, mask);
  asm.chain(first, rest, [mask], words);
  return words;
}

/** 2p - a, in fresh registers. */
function negated(asm: Assembler, c: bigint, a: string[]): string[] {
  const words = [asm.take(), asm.take()];
  asm.op('movq', `$${-2n * c}`, words[0]);
  asm.op('movq', '$-1', words[1]);
  asm.chain('subq', 'sbbq', a, words);
  return words;
}

export function twoWordAssembly(p: bigint): string[] {
  const c = foldOf(p);
  if (c === undefined || bitLength(p) !== 127) {
    throw new Error('GF(p^2) needs p = 2^127 - c for a small c');
  }
  const define = (name: string, operands: string, body: (asm: Assembler) => string[]): string => {
    const asm = new Assembler(2);
    const parameters = [...operands].map((operand) => `const fp *${operand}`).join(', ');
    return asm.finish(`${name}(fp *r, ${parameters})`, body(asm));
  };
  const withA = (asm: Assembler, first: string, rest: string, operand: string[]): string[] => {
    const words = asm.loaded('a');
    asm.chain(first, rest, operand, words);
    return unwrap(asm, c, first, rest, words);
  };
  const anywhere = (asm: Assembler, name: string): string[] => asm.source(name, 'XL_WORD_OPERAND');
  // These general functions already stay within [0, 2p].
  const { halve, scale, canonical } = fieldFunctions(p);
  return [
    define('fp_mul', 'ab', (asm) =>
      reduce(asm, c, product(asm, anywhere(asm, 'a'), anywhere(asm, 'b'))),
    ),
    define('fp_sqr', 'a', (asm) => reduce(asm, c, square(asm, asm.source('a', '"r"')))),
    define('fp_dot', 'abcd', (asm) => reduce(asm, c, dotProduct(asm))),
    define('fp_negate', 'a', (asm) => negated(asm, c, anywhere(asm, 'a'))),
    define('fp_add', 'ab', (asm) =>
      withA(asm, 'subq', 'sbbq', negated(asm, c, anywhere(asm, 'b'))),
    ),
    define('fp_sub', 'ab', (asm) => withA(asm, 'subq', 'sbbq', anywhere(asm, 'b'))),
    define('fp_add_as_factor', 'ab', (asm) => withA(asm, 'addq', 'adcq', anywhere(asm, 'b'))),
    halve,
    scale,
    canonical,
  ];
}
