// Constant time in the instructions that Valgrind cannot run: IFMA, VPCLMULQDQ and SHA-NI. The
// processor itself steps through them, in test/native/replay/stepped.c.
import { compile } from '../build/compile.ts';
import { writeIfChanged } from '../build/files.ts';
import { run } from '../build/processes.ts';
import { compilerFor, disassemble, linkReplay } from './programs.ts';

/** In the order of a signal's context. */
const REGISTERS = 'r8 r9 r10 r11 r12 r13 r14 r15 rdi rsi rbp rbx rdx rax rcx rsp'.split(' ');
/** Instructions with a memory operand that they do not read. */
const NO_ACCESS = /\b(lea|nop)/;
/** An access whose addresses the general registers do not give: a gather, or one under a mask. */
const HIDDEN_ACCESS = /mm\d+(,\d)?\)|\(.*\{%k|maskmov/;

/** For the instruction at each address, a bit for each register that it addresses memory with. */
function addressingOf(listing: string): Uint8Array {
  const accesses = [...listing.matchAll(/^ *([0-9a-f]+):\s([^#<\n]*\([^#<\n]*)/gm)];
  const table = new Uint16Array(Number.parseInt(accesses[accesses.length - 1][1], 16) + 1);
  for (const [, address, instruction] of accesses) {
    if (HIDDEN_ACCESS.test(instruction)) {
      throw new Error(`stepping cannot follow the addresses of ${instruction}`);
    }
    const operands = NO_ACCESS.test(instruction) ? '' : `${instruction.match(/\(.*?\)/g)}`;
    for (const [index, name] of REGISTERS.entries()) {
      table[Number.parseInt(address, 16)] |= Number(operands.includes(`%${name}`)) << index;
    }
  }
  return new Uint8Array(table.buffer);
}

/** Returns a function that steps through jobs of the replay program. */
export async function steppedReplay(
  label: string,
  objects: string[],
): Promise<(jobs: string[][]) => Promise<string>> {
  const compiler = compilerFor('gcc');
  const program = await linkReplay(
    `stepped-${label}`,
    [...objects, await compile(compiler, 'test/native/replay/stepped.c')],
    compiler,
    ['-no-pie', '-Wl,--wrap=call_engine,--wrap=xl_declassify'],
  );
  const ADDRESSING = `${program}.addressing`;
  writeIfChanged(ADDRESSING, addressingOf(await disassemble(program)));
  return (jobs) => run(program, ['plain', ...jobs.flat()], { ADDRESSING });
}
