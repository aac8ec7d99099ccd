// How each prime-field kernel's raw limbs are drawn, read and bounded.
import { foldsWords, reductionFor } from '../../scripts/generate/adx/field.ts';
import { X86_TARGETS } from '../../scripts/generate/kernels.ts';
import { digitLanesLayout } from '../../scripts/generate/layout/digit-lanes.ts';
import { floatLanesLayout } from '../../scripts/generate/layout/float-lanes.ts';
import { looseLimbs } from '../../scripts/generate/layout/float-product.ts';
import { CONTRACT } from '../../scripts/generate/layout/shape.ts';
import { signedLayout } from '../../scripts/generate/layout/signed.ts';
import {
  abs,
  balancedDigits,
  bitLength,
  invert,
  mod,
  range,
  toWords,
  weigh,
} from '../../scripts/generate/math/integers.ts';

/** All limbs at or near one end of their range, or each at an end, or anywhere. */
function extremeLimbs(random, bounds) {
  // Low bits that vary make each rounding of a large sum go another way.
  const near = (b) => b - random.below(b / 4096n + 1n);
  const choices = [
    (b) => b,
    (b) => -b,
    near,
    (b) => -near(b),
    (b) => random.pick([b, -b]),
    (b) => random.pick([b, -b, 0n, 1n, -1n, b - 1n]),
    (b) => random.below(2n * b + 1n) - b,
  ];
  return bounds.map(random.pick(choices));
}

const scaleOf = ({ shape, offsets }, p) =>
  shape === 'montgomery' ? invert(2n ** BigInt(offsets.at(-1)), p) : 1n;

/** In Montgomery form a magnitude also bounds the value, which leaves the top limb a little less. */
const drawableUnits = ({ shape, units }) =>
  units.map((unit, k) => (shape === 'montgomery' && k === units.length - 1 ? unit - 3n : unit));

/** How a kernel's `fp` is drawn, read and bounded. */
export function elementForm(p, kernel, random) {
  if (kernel in X86_TARGETS) {
    const count = Math.ceil(bitLength(p) / 64);
    const radix = 2n ** BigInt(64 * count);
    const { limit } = reductionFor(p);
    const offsets = range(count).map((k) => 64 * k);
    const patterned = () =>
      weigh(
        offsets.map(() =>
          random.pick([0n, 1n, 2n ** 63n, 2n ** 64n - 1n, random.below(2n ** 64n)]),
        ),
        offsets,
      );
    return {
      count,
      draw: () =>
        toWords(
          random.pick([
            0n,
            p,
            2n * p,
            limit - 1n - random.below(40n),
            random.below(40n),
            patterned(),
            patterned(),
          ]) % limit,
          count,
        ),
      value: (words) => (weigh(words, offsets) * (foldsWords(p) ? 1n : invert(radix, p))) % p,
      fits: (words) => weigh(words, offsets) < limit,
    };
  }
  const layout = signedLayout(p, kernel === 'portable' ? 'wide' : 'hybrid');
  const { offsets, units } = layout;
  const scale = scaleOf(layout, p);
  const signed = (words) => words.map((word) => BigInt.asIntN(64, word));
  const drawable = drawableUnits(layout);
  return {
    count: units.length,
    draw: (magnitude) =>
      magnitude === 16n && random.integer(4) === 0
        ? balancedDigits((random.below(9n) - 4n) * p + random.pick([0n, 0n, 1n, -1n]), offsets)
        : extremeLimbs(
            random,
            drawable.map((unit) => unit * magnitude),
          ),
    value: (words) => mod(weigh(signed(words), offsets) * scale, p),
    fits: (words, magnitude) => signed(words).every((limb, k) => abs(limb) <= magnitude * units[k]),
  };
}

const asInteger = { toWord: (limb) => limb, toLimb: (word) => BigInt.asIntN(64, word) };
const inQuads = (lane, k) => 4 * k + lane;

/** For each vector kernel: where a lane's limb lies, how it is stored, and an operand's limbs. */
const LANE_STORAGE = {
  avx2(p, random) {
    const layout = floatLanesLayout(p);
    const weight = (k) => 2 ** layout.offsets[k];
    return {
      layout,
      looseUnits: looseLimbs(layout, CONTRACT.looseTerms),
      place: inQuads,
      toWord: (limb, k) => new BigUint64Array(Float64Array.of(Number(limb) * weight(k)).buffer)[0],
      toLimb: (word, k) => BigInt(new Float64Array(BigUint64Array.of(word).buffer)[0] / weight(k)),
      operand: () =>
        extremeLimbs(
          random,
          layout.units.map((unit) => 2n * unit),
        ),
    };
  },
  ifma(p, random) {
    const layout = digitLanesLayout(p);
    const { offsets, units, bias, magnitude } = layout;
    const nearMultiple = () =>
      balancedDigits((random.below(7n) - 3n) * p + random.below(3n) - 1n, offsets);
    // With the bias, every digit but the top one is all ones.
    const largestDigits = () =>
      units.map((unit, k) => (k < units.length - 1 ? 2n ** 52n - 1n - bias[k] : magnitude * unit));
    const largestLimbs = () =>
      extremeLimbs(
        random,
        units.map((unit) => magnitude * unit),
      );
    return {
      ...asInteger,
      layout,
      place: inQuads,
      operand: () => random.pick([nearMultiple, largestDigits, largestLimbs, largestLimbs])(),
    };
  },
  simd128(p, random) {
    const layout = signedLayout(p, 'hybrid');
    return {
      ...asInteger,
      layout,
      place: (lane, k) => 2 * layout.units.length * (lane >> 1) + 2 * k + (lane & 1),
      operand: (magnitude) =>
        extremeLimbs(
          random,
          drawableUnits(layout).map((unit) => magnitude * unit),
        ),
    };
  },
};

/** The same for an `fp4` in vectors. */
export function laneForm(p, kernel, random) {
  const { layout, looseUnits, place, toWord, toLimb, operand } = LANE_STORAGE[kernel](p, random);
  const { offsets, units } = layout;
  const limbsOf = (words) =>
    range(4).map((lane) => units.map((_, k) => toLimb(words[place(lane, k)], k)));
  const isWithin = (words, bounds) =>
    limbsOf(words).every((limbs) => limbs.every((limb, k) => abs(limb) <= bounds[k]));
  return {
    count: 4 * units.length,
    draw(magnitude = 4n) {
      const words = [];
      for (const lane of range(4)) {
        for (const [k, limb] of operand(magnitude).entries()) {
          words[place(lane, k)] = toWord(limb, k);
        }
      }
      return words;
    },
    values: (words) =>
      limbsOf(words).map((limbs) => mod(weigh(limbs, offsets) * scaleOf(layout, p), p)),
    fits: (words, magnitude) =>
      isWithin(
        words,
        units.map((unit) => magnitude * unit),
      ),
    // Only `avx2` puts off a product's carry.
    fitsLoosely: (words) => isWithin(words, looseUnits ?? units),
  };
}
