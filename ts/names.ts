import { XlineError } from './errors.ts';
import { aliases, curveNames } from './generated/rows.ts';

/** The name of a curve. */
export type CurveName = (typeof curveNames)[number];

export type Aliases = typeof aliases;

const LONGEST_NAME = 64;

/** The curve's own name for any spelling of it or of an alias. */
export function canonicalName(name: unknown): CurveName {
  if (typeof name !== 'string') {
    throw new TypeError(`name must be a string, but is ${typeof name}`);
  }
  const key = name.length > LONGEST_NAME ? '' : name.toLowerCase().replace(/[ _-]/g, '');
  if (curveNames.includes(key as CurveName)) {
    return key as CurveName;
  }
  if (Object.hasOwn(aliases, key)) {
    return aliases[key as keyof Aliases];
  }
  const shown = name.length > 24 ? `of ${name.length} characters` : JSON.stringify(name);
  throw new XlineError(
    'UNKNOWN_CURVE',
    `unknown curve name ${shown}; curveNames lists the known ones`,
  );
}
