import { invalidArgument, XlineError } from './errors.ts';
import { type Curves, curves } from './generated/table.ts';
import { type Aliases, type CurveName, canonicalName } from './names.ts';
import { readOptions } from './options.ts';

/** Any curve. Narrow it with `in`, as in `'sign' in curve`. */
export type AnyCurve = Curves[CurveName];

/** The options of `getCurve`. */
export interface GetCurveOptions {
  /** The lowest `securityLevel` to accept. Default 112, which excludes only b163. */
  minSecurityLevel?: number;
}

type Squeezed<Text extends string> = Text extends `${infer First}${infer Rest}`
  ? `${First extends ' ' | '-' | '_' ? '' : First}${Squeezed<Rest>}`
  : '';

type Lookup<Key> = Key extends CurveName
  ? Curves[Key]
  : Key extends keyof Aliases
    ? Curves[Aliases[Key]]
    : AnyCurve;

const DEFAULT_SECURITY_LEVEL = 112;

/**
 * Finds a curve by name or alias, ignoring case, spaces, `-` and `_`. The name may come from a peer,
 * so a weak curve is refused. This brings every curve into a bundle.
 */
export function getCurve<Name extends string>(
  name: Name,
  options?: GetCurveOptions,
): Lookup<Squeezed<Lowercase<Name>>>;
export function getCurve(name: string, options?: GetCurveOptions): AnyCurve {
  const { minSecurityLevel = DEFAULT_SECURITY_LEVEL } = readOptions(options, ['minSecurityLevel']);
  if (typeof minSecurityLevel !== 'number' || Number.isNaN(minSecurityLevel)) {
    throw invalidArgument('minSecurityLevel must be a number');
  }
  const curve = curves[canonicalName(name)];
  if (curve.securityLevel < minSecurityLevel) {
    throw new XlineError(
      'WEAK_CURVE',
      `${curve.name} has security level ${curve.securityLevel}, below minSecurityLevel ${minSecurityLevel}`,
    );
  }
  return curve;
}
