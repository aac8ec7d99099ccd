// Option objects. A misspelt option throws, since ignoring it could weaken a check.
import { invalidArgument } from './errors.ts';

export type Options = Readonly<Record<string, unknown>>;

const NO_OPTIONS: Options = {};

export function readOptions(value: unknown, allowed: readonly string[]): Options {
  if (value === undefined) {
    return NO_OPTIONS;
  }
  if (Object.prototype.toString.call(value) !== '[object Object]') {
    throw invalidArgument(
      `options must be an object with any of: ${allowed.join(', ') || 'nothing'}`,
    );
  }
  for (const key of Object.keys(value as object)) {
    if (!allowed.includes(key)) {
      throw invalidArgument(
        `unknown option "${key}"; this call takes: ${allowed.join(', ') || 'none'}`,
      );
    }
  }
  return value as Options;
}

export function oneOf<T extends string | boolean>(
  value: unknown,
  name: string,
  choices: readonly T[],
  fallback: T,
): T {
  if (value !== undefined && !choices.includes(value as T)) {
    throw invalidArgument(`${name} must be one of: ${choices.join(', ')}`);
  }
  return (value as T | undefined) ?? fallback;
}

export const flag = (value: unknown, name: string, fallback: boolean): boolean =>
  oneOf(value, name, [true, false], fallback);
