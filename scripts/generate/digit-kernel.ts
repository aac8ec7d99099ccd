// The constants and includes of native/kernel/ifma, and how it writes four elements.
import { braces, defines, include } from './emit/c.ts';
import type { LaneKernel } from './kernels.ts';
import { DIGIT_BITS, digitLanesLayout, servesLines } from './layout/digit-lanes.ts';
import { invert, mod, powerOfTwo } from './math/integers.ts';

/** `wordRadix` is the R of the words beside the lanes, or 1. */
export function digitLanes(p: bigint, wordRadix: bigint): LaneKernel {
  const layout = digitLanesLayout(p);
  const { shape, offsets } = layout;
  const limbs = offsets.length - 1;
  const radix = shape === 'montgomery' ? powerOfTwo(offsets[limbs]) : 1n;
  const digits = (value: bigint): bigint[] =>
    offsets
      .slice(0, -1)
      .map((offset) => BigInt.asUintN(DIGIT_BITS, mod(value, p) >> BigInt(offset)));
  const reduction: Record<string, string | bigint> =
    shape === 'fold'
      ? { LANE_FOLD: layout.fold }
      : { LANE_REDUCING_LIMBS: braces(layout.reducingLimbs) };
  const headers = [`ifma/${shape}`, 'ifma/lanes', 'wide/moves'];
  return {
    source: [
      ...defines({
        LANE_LIMBS: limbs,
        LANE_BIAS: braces(layout.bias),
        LANE_WRAP: braces(layout.wrap),
        LANE_LEAD: `INT64_C(${layout.lead})`,
        LANE_LEAD_SHIFT: layout.leadShift,
        LANE_LEAD_RECIPROCAL: layout.leadReciprocal,
        LANES_WRAP_PRODUCTS: Number(layout.wrapsProducts),
        LANES_ARE_MONTGOMERY: Number(shape === 'montgomery'),
        LANE_FACTOR_FROM_WORDS: braces(digits(radix * radix * invert(wordRadix, p))),
        LANE_FACTOR_TO_WORDS: braces(digits(wordRadix)),
        LANE_FACTOR_OF_ROWS: braces(digits(radix << BigInt(DIGIT_BITS))),
        ...reduction,
      }),
      `static const uint16_t LANE_OFFSETS[] = ${braces(offsets)};`,
      ...[...headers, ...(servesLines(layout) ? ['ifma/line'] : [])].map((name) =>
        include(`kernel/${name}.h`),
      ),
    ],
    lanes(values) {
      const each = values.map((value) => digits(value * radix));
      return `{${braces(each[0].map((_, k) => braces(each.map((lane) => lane[k]))))}}`;
    },
  };
}
