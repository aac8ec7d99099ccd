import { lengthOf } from '../bytes.ts';
import { encodedLength, LENGTH_BYTES, writeFields } from '../engine/engine.ts';

/** A private copy of a batch's inputs, encoded for the core. */
export class Records {
  readonly count: number;
  private readonly bytes: Uint8Array;
  private readonly starts: Float64Array;

  /** `fields` holds `width` fields for each record. */
  constructor(fields: readonly Uint8Array[], width: number) {
    this.count = fields.length / width;
    this.bytes = new Uint8Array(encodedLength(fields));
    this.starts = new Float64Array(this.count + 1);
    writeFields(this.bytes, 0, fields);
    for (let record = 0, field = 0; record < this.count; record++) {
      let end = this.starts[record];
      for (; field < (record + 1) * width; field++) {
        end += LENGTH_BYTES + lengthOf(fields[field]);
      }
      this.starts[record + 1] = end;
    }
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

  wipe(): void {
    this.bytes.fill(0);
  }
}
