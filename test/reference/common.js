// docs/formats.md in plain BigInt arithmetic, on the generator's affine group laws.
import { createHash } from 'node:crypto';
import { concat, fromLittleEndian, utf8 } from '../support/bytes.js';

export const EMPTY = new Uint8Array(0);

export function domainHash(row, purpose, context, parts, length) {
  const prefix = concat(utf8(`xline/1/${row.name}/${purpose}`), [0, context.length], context);
  const hash = createHash('shake256', { outputLength: length }).update(prefix);
  return new Uint8Array(parts.reduce((state, part) => state.update(part), hash).digest());
}

export function clamp(row, bytes) {
  if (row.source.startsWith('RFC')) {
    return 2n ** 254n + (fromLittleEndian(bytes) & (2n ** 254n - 8n));
  }
  const top = 2n ** BigInt(row.scalarBits - 1);
  return BigInt(row.clear) * (top + (fromLittleEndian(bytes) % top));
}
