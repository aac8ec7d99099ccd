/** A fair count lies this many standard deviations from its mean once in 10^8 trials. */
const DEVIATIONS = 5.8;

export const isFair = (count, trials, chance) =>
  Math.abs(count - trials * chance) < DEVIATIONS * Math.sqrt(trials * chance * (1 - chance));

export const countOf = (items, predicate) => items.filter(predicate).length;
