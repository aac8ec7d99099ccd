// Chooses the limbs of native/kernel/avx2, and proves that every operation there is exact.
import { bitLength, max, range, sum } from '../math/integers.ts';
import { type FloatForm, type FloatShape, floatForm, formCost } from './float-form.ts';
import { looseLimbs, withRounders } from './float-product.ts';
import {
  checkRounder,
  divisor,
  EXACT,
  entering,
  type FloatLimbs,
  ROUNDER_STEPS,
  roundingAt,
  wrapped,
} from './float-sums.ts';
import { ensureBelow, firstSafe } from './proof.ts';
import { CONTRACT, isBaseOfExtension, withCarryRoom } from './shape.ts';

/** What kernel/avx2/line.h may do. */
export interface LineRoom {
  /** Whether a loose operand can meet a prepared multiplier with no carry first. */
  multipliesLoose: boolean;
  /** Whether the multiplier's wrap must be a term of its own. */
  splitsWrap: boolean;
}

export interface FloatLayout extends FloatLimbs {
  /** Only for a long prime with one wrap term. */
  line?: LineRoom;
}

/** The multiples of p that a carry may take off, where nothing is scaled. */
const PLAIN_QUOTIENT = 512n;

/** What limb k passes up, when it holds `value` and rounds so many times. */
const excess = (form: FloatForm, k: number, value: bigint, roundings: bigint): bigint =>
  value / divisor(form, k) + roundings;

/** What pass_upward adds to each limb, from limbs that hold these values. */
const carriedInto = (form: FloatForm, values: bigint[], roundings: bigint): bigint[] =>
  entering(
    form,
    values.map((value, k) => excess(form, k, value, roundings)),
  );

/** What a carry leaves in limb k, if its quotient is exact. */
const keptByCarry = (form: FloatForm, k: number): bigint => divisor(form, k) / 2n + 1n;

/** A carry of these limbs times `factor` gives carried limbs. */
function checkScale(layout: FloatLayout, values: bigint[], factor: bigint): void {
  const scaled = values.map((value) => value * factor);
  for (const [k, incoming] of carriedInto(layout, scaled, 1n).entries()) {
    ensureBelow(values[k], EXACT, 'a sum of loose limbs');
    ensureBelow(excess(layout, k, scaled[k], 1n), ROUNDER_STEPS, 'a scaled limb on its rounder');
    // The reciprocal of a lead is rounded.
    const kept = keptByCarry(layout, k) + (scaled[k] >> 52n);
    ensureBelow(kept + incoming, layout.units[k], 'a limb after its carry');
  }
  if (factor > 1n) {
    const { lead, steps } = layout;
    const quotient = excess(layout, steps.length - 1, scaled[steps.length - 1], 1n);
    ensureBelow(quotient * (lead / (lead & -lead)), EXACT, 'a multiple of the lead');
  }
}

/** Each limb meets a reduced row. Both halves are added, and then another lane of the operand. */
function checkMultiplier(layout: FloatLayout, operand: bigint[], splitsWrap: boolean): void {
  const { steps, units } = layout;
  const top = steps.length - 1;
  const half = Math.ceil(steps.length / 2);
  const largerHalf = max(sum(operand.slice(0, half)), sum(operand.slice(half)));
  // Each half also rounds once in finish_rows, whose inexact quotient may leave a whole lead.
  const count = BigInt(2 * half + 4);
  const topQuotient = excess(layout, top, units[top] * largerHalf, count);
  const kept = units.map((unit, k) => {
    const column = unit * largerHalf + (splitsWrap ? wrapped(layout, k, topQuotient) : 0n);
    const passed = excess(layout, k, column, count);
    checkRounder(layout, k, passed);
    return count * roundingAt(layout, k, passed);
  });
  const whole = units.map((unit) => unit * sum(operand));
  const incoming = carriedInto(layout, whole, count);
  if (splitsWrap) {
    incoming[1] += incoming[0] / steps[0] + 1n;
    incoming[0] = 0n;
  }
  const result = incoming.map((value, k) => kept[k] + value + operand[k]);
  checkScale(layout, result, 1n);
}

function lineRoom(layout: FloatLayout, loose: bigint[]): LineRoom {
  checkScale(layout, loose, CONTRACT.scaleFactor);
  const choices = [true, false].flatMap((multipliesLoose) =>
    [false, true].map((splitsWrap) => (): LineRoom => {
      checkMultiplier(layout, multipliesLoose ? loose : layout.units, splitsWrap);
      return { multipliesLoose, splitsWrap };
    }),
  );
  return firstSafe(choices);
}

/** `terms` is how many loose terms a carry must take. */
export function floatLayout(form: FloatForm, terms: bigint = CONTRACT.looseTerms): FloatLayout {
  const servesLines =
    form.wrapTerms.length === 1 && !isBaseOfExtension(form.offsets[form.steps.length]);
  const quotient = servesLines ? CONTRACT.scaleFactor * terms : PLAIN_QUOTIENT;
  const units = form.steps.map(
    (_, k) => withCarryRoom(keptByCarry(form, k)) + wrapped(form, k, quotient),
  );
  const unsettled = withRounders({ ...form, units, settled: units.map(() => false) });
  const settled = looseLimbs(unsettled, CONTRACT.looseTerms).map((limb) => limb >= EXACT);
  const layout = { ...unsettled, settled };
  const loose = looseLimbs(layout, terms);
  checkScale(layout, loose, 1n);
  return { ...layout, line: servesLines ? lineRoom(layout, loose) : undefined };
}

const SHAPES: FloatShape[] = ['early_fold', 'late_fold', 'montgomery'];

/** The cheapest form whose bounds hold. */
export function floatLanesLayout(p: bigint): FloatLayout {
  const fewest = Math.ceil(bitLength(p) / 48);
  const forms = range(4)
    .flatMap((extra) => SHAPES.map((shape) => floatForm(p, fewest + extra, shape)))
    .filter((form) => form !== undefined)
    .toSorted((a, b) => formCost(a) - formCost(b));
  return firstSafe(forms.map((form) => () => floatLayout(form)));
}
