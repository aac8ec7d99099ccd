// Finds the JWKs in a text.
import type { XlineError } from '../errors.ts';
import { atMostTwo, malformed } from './failures.ts';
import { isSet, type Members } from './jwk.ts';

const TYPE_MEMBER = /"kty"\s*:\s*"/g;
/** How many braces on each side of that member are tried as the ends of its object. */
const NEAREST_BRACES = 8;

/** Undefined for bad JSON, since the parser's own error quotes the text. */
function parsed(json: string): Members | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const placesOf = (pattern: RegExp, text: string): number[] =>
  [...text.matchAll(pattern)].map(({ index }) => index);

/** The JWK around a "kty" among other braces, such as those of a wrapper or of `${NAME}`. */
function jwkAround(mark: number, text: string): Members | undefined {
  const starts = placesOf(/\{/g, text).filter((place) => place < mark);
  const ends = placesOf(/\}/g, text).filter((place) => place > mark);
  for (const start of starts.slice(-NEAREST_BRACES).reverse()) {
    for (const end of ends.slice(0, NEAREST_BRACES)) {
      const object = parsed(text.slice(start, end + 1));
      if (object?.kty !== undefined) {
        return object;
      }
    }
  }
  return undefined;
}

export const brokenJson = (): XlineError =>
  malformed('JWK', 'it is not one valid JSON object; look for a lost brace or a stray comma');

/**
 * The JWKs in a text, which may have other text around them or be quoted inside it. Beside another
 * key a JWK Set gives its members, which must be that key.
 */
export function findJwks(text: string, isBesideKey: boolean): Members[] {
  // An environment file escapes line breaks and quotes, and an email starts its lines with >.
  // No member that is read can hold any of them.
  const quotesAreEscaped = text.includes('\\"kty\\"');
  const plain = (quotesAreEscaped ? text.replace(/\\(["\\])/g, '$1') : text).replace(
    /(?<!\\)\\+[nrt]|[\u00a0>]/g,
    ' ',
  );
  const start = Math.max(0, plain.search(/\{\s*"/));
  const outer = parsed(plain.slice(start, plain.lastIndexOf('}') + 1));
  const marks = placesOf(TYPE_MEMBER, plain);
  if (outer && (isSet(outer) ? !isBesideKey : outer.kty !== undefined && marks.length < 2)) {
    return [outer];
  }
  const jwks = atMostTwo(marks)
    .map((mark) => jwkAround(mark, plain))
    .filter((jwk) => jwk !== undefined);
  // Broken JSON must not hide a second key, or cut the secret off its key.
  const hasLostKey = jwks.length < marks.length && /"[xd]"\s*:\s*"[\w-]{20}/.test(plain);
  const hasLostSecret =
    jwks.length > 0 && jwks.every(({ d }) => d === undefined) && /"d"\s*:\s*"/.test(plain);
  if (hasLostKey || (outer === undefined && hasLostSecret)) {
    throw brokenJson();
  }
  return jwks;
}

/** An object with neither part may be just the wrapper of a key in another form. */
export const holdsJwk = ({ x, d }: Members): boolean => (x ?? d) !== undefined;
