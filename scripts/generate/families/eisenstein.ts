// The digits of native/model/endomorphism/eisenstein_digits.h: base 8 in Z[Phi], where
// Phi^2 + Phi + 1 = 0.
import { braces } from '../emit/c.ts';
import { mod, powerOfTwo, range } from '../math/integers.ts';
import { centredBits, reducedBasis, shortestBits } from '../math/lattice.ts';
import { check, type Row } from '../rows.ts';
import { decompositionSource } from './endomorphism.ts';

/** a + b Phi */
type Eisenstein = [a: number, b: number];

const RESIDUE_BITS = 3;
const RESIDUES = 2 ** RESIDUE_BITS;

/** The low bits of a unit count its factors Phi. */
const TURNS = 3;
const NEGATIVE = 4;
const ZERO = 8;
const UNITS = [0, 1, 2].flatMap((turns) => [turns, turns | NEGATIVE]);

/**
 * A walk from 1 and 2 through one number of each class of digits, as eisenstein_table.h describes
 * it. Nine more rows need at least five strides.
 */
const STRIDES = [
  { unit: 0, rows: 1 },
  { unit: 1, rows: 2 },
  { unit: 2, rows: 2 },
  { unit: 1, rows: 2 },
  { unit: 2, rows: 2 },
];

function timesUnit([a, b]: Eisenstein, unit: number): Eisenstein {
  if ((unit & TURNS) > 0) {
    return timesUnit([-b, a - b], unit - 1);
  }
  return unit === NEGATIVE ? [-a, -b] : [a, b];
}

/** What each row of the table multiplies by. */
function walk(): Eisenstein[] {
  let step: Eisenstein = [1, 0];
  const multiples: Eisenstein[] = [step, [2, 0]];
  for (const { unit, rows } of STRIDES) {
    step = timesUnit(step, unit);
    const [a, b] = multiples[multiples.length - 1];
    const difference: Eisenstein = [step[0] - a, step[1] - b];
    const sum: Eisenstein = [step[0] + a, step[1] + b];
    if ([difference, sum].some((value) => value.every((part) => part === 0))) {
      throw new Error('a stride adds two points with the same x');
    }
    multiples.push(...[difference, sum].slice(-rows));
  }
  return multiples;
}

const MULTIPLES = walk();

interface Digit {
  row: number;
  unit: number;
  /** 1 where that part of the digit is the residue less 8. */
  borrows: number[];
}

const CANDIDATES = [
  { row: 0, unit: ZERO, value: [0, 0] },
  ...MULTIPLES.flatMap((multiple, row) =>
    UNITS.map((unit) => ({ row, unit, value: timesUnit(multiple, unit) })),
  ),
];

/** Its parts are smaller than 8, so a carry is 0 or 1. */
function digitFor(residues: Eisenstein): Digit {
  const found = CANDIDATES.find(({ value }) =>
    value.every((part, i) => Math.abs(part) < RESIDUES && (residues[i] - part) % RESIDUES === 0),
  );
  if (found === undefined) {
    throw new Error(`the walk has no digit for ${residues}`);
  }
  return { ...found, borrows: found.value.map((part) => Number(part < 0)) };
}

function digitLine(b: number): string {
  const digits = range(RESIDUES).map((a) => digitFor([a, b]));
  const nibbles = (read: (digit: Digit) => number): string =>
    `0x${digits
      .map((digit) => read(digit).toString(16))
      .reverse()
      .join('')}U`;
  return braces([
    nibbles(({ row }) => row),
    nibbles(({ unit }) => unit),
    braces([0, 1].map((i) => nibbles(({ borrows }) => borrows[i]))),
  ]);
}

/** The digits, and the parts for 1, Phi, Psi and Phi Psi. */
export function eisensteinConstants(
  row: Row,
  phi: bigint,
  psi: bigint,
): Record<string, string | number> {
  const order = BigInt(row.order);
  check(row, mod(phi * phi + phi + 1n, order) === 0n, 'Phi must be a cube root of 1');
  const eigenvalues = [1n, phi, psi, phi * psi];
  const basis = reducedBasis(eigenvalues, order);
  // Each part lies within 2^topBit of twice that. So the top window holds 1 or 2 of it, and perhaps
  // a carry.
  const lowerWindows = Math.ceil((centredBits(basis) - 1) / RESIDUE_BITS);
  const topBit = RESIDUE_BITS * lowerWindows;
  const topValues = [1, 2, 3];
  check(
    row,
    topValues.every((a) => topValues.every((b) => !digitFor([a, b]).borrows.includes(1))),
    'a top digit would leave a carry',
  );
  // At window 1, each of four parts is below 2^(topBit - 1), so a vector is shorter than 2^topBit.
  check(row, topBit <= shortestBits(basis), 'equal points could meet above the last window');
  return {
    EISENSTEIN_DECOMPOSITION: decompositionSource(row, {
      eigenvalues,
      basis,
      offset: eigenvalues.map(() => powerOfTwo(topBit + 1)),
      lowest: powerOfTwo(topBit),
      bits: topBit + 2,
      excess: 0n,
    }),
    EISENSTEIN_WINDOWS: lowerWindows + 1,
    EISENSTEIN_DIGIT_LINES: braces(range(RESIDUES).map(digitLine)),
    EISENSTEIN_ROWS: MULTIPLES.length,
    EISENSTEIN_STRIDES: braces(STRIDES.map(({ unit, rows }) => braces([unit, rows]))),
  };
}
