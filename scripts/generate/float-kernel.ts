// The constants and includes of native/kernel/avx2, and how it writes four elements.
import { braces, defines, double, include } from './emit/c.ts';
import type { LaneKernel } from './kernels.ts';
import type { SparseTerm } from './layout/float-form.ts';
import { floatLanesLayout, type LineRoom } from './layout/float-lanes.ts';
import { balancedDigits, centred, powerOfTwo } from './math/integers.ts';

const lineSource = ({ multipliesLoose, splitsWrap }: LineRoom): string[] => [
  ...defines({
    LANES_MULTIPLY_LOOSE: Number(multipliesLoose),
    LANES_SPLIT_WRAP: Number(splitsWrap),
  }),
  include('kernel/avx2/line.h'),
];

export function floatLanes(p: bigint): LaneKernel {
  const { shape, offsets, lead, wrapTerms, reducingTerms, rounders, settled, line } =
    floatLanesLayout(p);
  const limbs = offsets.length - 1;
  const radix = shape === 'montgomery' ? powerOfTwo(offsets[limbs]) : 1n;
  const terms = (list: SparseTerm[]): string =>
    braces(list.map(({ limb, digit }) => braces([limb, double(digit, offsets[limb])])));
  return {
    source: [
      ...defines({
        LANE_LIMBS: limbs,
        LANE_LEAD: double(lead, offsets[limbs - 1] - offsets[limbs]),
        LANE_WRAP_TERMS: terms(wrapTerms),
        LANE_REDUCING_TERMS: terms(reducingTerms),
        LANE_SETTLED_COLUMNS: braces(settled.map(Number)),
        LANES_ARE_MONTGOMERY: Number(shape === 'montgomery'),
      }),
      `static const uint16_t LANE_OFFSETS[] = ${braces(offsets)};`,
      `static const double LANE_WEIGHTS[] = ${braces(offsets.map((offset) => double(1n, offset)))};`,
      `static const double COLUMN_ROUNDERS[] = ${braces(rounders.map((steps, k) => double(steps, offsets[k + 1])))};`,
      include(`kernel/avx2/${shape === 'early_fold' ? shape : 'late_reduction'}.h`),
      ...['wide/product', 'avx2/lanes', 'wide/moves'].map((name) => include(`kernel/${name}.h`)),
      ...(line ? lineSource(line) : []),
    ],
    lanes(values) {
      const digits = values.map((value) => balancedDigits(centred(value * radix, p), offsets));
      const quads = offsets
        .slice(0, -1)
        .map((offset, k) => braces(digits.map((lane) => double(lane[k], offset))));
      return `{${braces(quads)}}`;
    },
  };
}
