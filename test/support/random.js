import { createHash } from 'node:crypto';
import { fromBigEndian } from './bytes.js';

/** Repeatable randomness. XLINE_SEED changes every stream, to explore beyond the usual cases. */
export function seeded(label) {
  let counter = 0;
  const bytes = (length) => {
    const hash = createHash('shake256', { outputLength: length });
    return new Uint8Array(
      hash.update(`${process.env.XLINE_SEED ?? ''}/${label}/${counter++}`).digest(),
    );
  };
  const below = (limit) => fromBigEndian(bytes(limit.toString(16).length + 8)) % limit;
  const integer = (limit) => Number(below(BigInt(limit)));
  return { bytes, below, integer, pick: (items) => items[integer(items.length)] };
}
