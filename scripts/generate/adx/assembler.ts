import { word } from '../emit/c.ts';
import { range } from '../math/integers.ts';

/** Up to this many words, a whole product fits in registers and the function is inlined. */
const INLINE_WORDS = 4;
/** x86-64 has 16, less the stack pointer and the frame pointer that Node's build keeps. */
const FREE_REGISTERS = 14;

/** Collects one GNU extended asm statement, in AT&T order. Registers are operands like `%[w3]`. */
export class Assembler {
  readonly isSmall: boolean;
  private readonly lines: string[] = [];
  private readonly declarations: string[] = [];
  private readonly outputs: string[] = [];
  private readonly inputs = new Map<string, string>();
  private readonly free: string[] = [];
  private readonly constants = new Map<bigint, string>();
  private registers = 0;
  private pointers = 0;
  private rdx: string | undefined;
  readonly words: number;

  constructor(words: number) {
    this.words = words;
    this.isSmall = words <= INLINE_WORDS;
  }

  op(mnemonic: string, ...operands: string[]): void {
    this.lines.push(`${mnemonic} ${operands.join(', ')}`);
  }

  /** `first` on word 0, then `rest` on the others: a carry chain. */
  chain(first: string, rest: string, sources: string[], targets: string[]): void {
    for (const [index, target] of targets.entries()) {
      this.op(index === 0 ? first : rest, sources[index] ?? '$0', target);
    }
  }

  take(): string {
    return this.free.pop() ?? this.newRegister('=&r', '');
  }

  release(...locations: string[]): void {
    this.free.push(...locations.filter((location) => this.isRegister(location)));
  }

  isRegister(location: string): boolean {
    return location.startsWith('%[w');
  }

  /** RDX, the implicit operand of MULX. It starts with the C value `initial`, if given. */
  multiplier(initial?: string): string {
    if (this.rdx === undefined) {
      this.declarations.push(`uint64_t rdx${initial ? ` = ${initial}` : ''};`);
      this.outputs.push(`"${initial ? '+&' : '=&'}d"(rdx)`);
      this.rdx = '%%rdx';
    }
    return this.rdx;
  }

  /** An element's words in registers that may be overwritten. */
  loaded(element: string): string[] {
    return range(this.words).map((index) =>
      this.newRegister('+&r', ` = ${element}->limb[${index}]`),
    );
  }

  /** An element's words, to be read only. */
  source(element: string, constraint = '"m"'): string[] {
    if (!this.isSmall) {
      return this.pointTo(element, `${element}->limb`, this.words);
    }
    return range(this.words).map((index) => {
      this.inputs.set(`${element}${index}`, `${constraint}(${element}->limb[${index}])`);
      return `%[${element}${index}]`;
    });
  }

  /** An element's words, copied to the low spill slots. This saves the register of its pointer. */
  sourceInSpill(element: string): string[] {
    const slots = this.spill().slice(0, this.words);
    this.declarations.push(
      ...slots.map((_, index) => `spill[${index}] = ${element}->limb[${index}];`),
    );
    return slots;
  }

  /** A constant in memory. */
  stored(value: bigint): string {
    const name = this.constants.get(value) ?? `k${this.constants.size}`;
    if (!this.constants.has(value)) {
      this.constants.set(value, name);
      this.declarations.push(`static const uint64_t ${name} = ${word(value)};`);
      this.inputs.set(name, `"m"(${name})`);
    }
    return `%[${name}]`;
  }

  /** A constant, as an immediate where it fits one. */
  constant(value: bigint): string {
    const signed = BigInt.asIntN(64, value);
    return signed === BigInt.asIntN(32, value) ? `$${signed}` : this.stored(value);
  }

  /** A copy of a register: in another one if there are enough, else in a spill slot. */
  copy(register: string, slot: number): string {
    const target = this.isSmall ? this.take() : this.spill()[slot];
    this.op('movq', register, target);
    return target;
  }

  /** Moves a word that is finished for now out of the way. */
  park(register: string, slot: number): string {
    if (this.isSmall) {
      return register;
    }
    this.release(register);
    return this.copy(register, slot);
  }

  fetch(location: string): string {
    if (this.isRegister(location)) {
      return location;
    }
    const register = this.take();
    this.op('movq', location, register);
    return register;
  }

  /** The C function that runs the statement and stores `result` in r. */
  finish(signature: string, result: string[], isLarge = false): string {
    if (this.registers + this.pointers + (this.rdx ? 1 : 0) > FREE_REGISTERS) {
      throw new Error(`${signature} needs more than ${FREE_REGISTERS} registers`);
    }
    const inputs = [...this.inputs].map(([name, operand]) => `[${name}] ${operand}`);
    return [
      `${isLarge && !this.isSmall ? 'XL_LONG_ASSEMBLY' : 'XL_SHORT_ASSEMBLY'} void ${signature} {`,
      ...this.declarations.map((line) => `  ${line}`),
      '  __asm__(',
      ...this.lines.map((line) => `      "${line}\\n\\t"`),
      `      : ${this.outputs.join(', ')}`,
      `      : ${inputs.join(', ')}`,
      `      : "cc"${this.pointers > 0 ? ', "memory"' : ''});`,
      ...result.map((register, index) => `  r->limb[${index}] = ${register.slice(2, -1)};`),
      '}',
    ].join('\n');
  }

  private newRegister(constraint: string, initialiser: string): string {
    const name = `w${this.registers++}`;
    this.declarations.push(`uint64_t ${name}${initialiser};`);
    this.outputs.push(`[${name}] "${constraint}"(${name})`);
    return `%[${name}]`;
  }

  private spill(): string[] {
    if (!this.inputs.has('spill')) {
      this.declarations.push(`uint64_t spill[${2 * this.words}];`);
    }
    return this.pointTo('spill', 'spill', 2 * this.words);
  }

  private pointTo(name: string, address: string, count: number): string[] {
    if (!this.inputs.has(name)) {
      this.inputs.set(name, `"r"(${address})`);
      this.pointers++;
    }
    return range(count).map((index) => `${8 * index}(%[${name}])`);
  }
}
