import { lengthOf, NO_BYTES } from '../bytes.ts';
import { LENGTH_BYTES, writeField } from '../engine/engine.ts';
import { borrow, giveBack } from '../spare.ts';

/** A private copy of a batch's inputs, encoded for the core. Past its capacity it only measures. */
export class Records {
  /** The length of the encoding. */
  end = 0;
  /** The caller's bytes, with those that were left out. */
  inputBytes = 0;
  private readonly bytes: Uint8Array;
  private readonly starts = [0];

  /** With no capacity, it copies nothing. */
  constructor(capacity?: number) {
    this.bytes = capacity === undefined ? NO_BYTES : borrow(capacity);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  get isComplete(): boolean {
    return this.end <= this.bytes.length;
  }

  /** Adds a field, or an empty one in its place. */
  add(field: Uint8Array, length = lengthOf(field), isKept = true): void {
    const start = this.end;
    const kept = isKept ? length : 0;
    this.inputBytes += length;
    this.end += LENGTH_BYTES + kept;
    if (this.isComplete) {
      writeField(this.bytes, start, isKept ? field : NO_BYTES, kept);
    }
  }

  /** Adds a key or a signature. One too long or detached is left empty, for the core to refuse. */
  addUpTo(field: Uint8Array, longest: number): void {
    const length = lengthOf(field);
    this.add(field, length, length > 0 && length <= longest);
  }

  endRecord(): void {
    this.starts.push(this.end);
  }

  range(first: number, count: number): Uint8Array {
    return this.bytes.subarray(this.starts[first], this.starts[first + count]);
  }

  /** How many records from `first` fit a budget, if each needs `overhead` more. At least one. */
  fitting(first: number, most: number, budget: number, overhead: number): number {
    let count = Math.min(most, this.count - first);
    while (
      count > 1 &&
      this.starts[first + count] - this.starts[first] + count * overhead > budget
    ) {
      count = Math.ceil(count / 2);
    }
    return count;
  }

  /** Wipes the copy. Call it once, when no range is in use. */
  release(): void {
    giveBack(this.bytes, this.end);
  }
}
