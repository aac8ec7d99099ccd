// The options of qDSA and EdDSA.
import { asBytes, lengthOf, NO_BYTES } from '../bytes.ts';
import { invalidArgument } from '../errors.ts';
import { ZIP215 } from '../generated/abi.ts';
import { flag } from '../options.ts';
import type { Dialect } from './dialect.ts';

const MAX_CONTEXT_BYTES = 255;

function readContext(value: unknown): Uint8Array {
  if (value === undefined) {
    return NO_BYTES;
  }
  const context = asBytes(value, 'context');
  if (lengthOf(context) > MAX_CONTEXT_BYTES) {
    throw invalidArgument(
      `a context has at most ${MAX_CONTEXT_BYTES} bytes, not ${lengthOf(context)}`,
    );
  }
  // Signing hashes it twice, and two different readings would reuse a nonce.
  return new Uint8Array(context);
}

export function schnorrDialect(combines: boolean, keyOptions: string[] = []): Dialect {
  return {
    readsTwice: true,
    combines,
    signOptions: ['context'],
    verifyOptions: ['context', ...keyOptions],
    keyOptions,
    settings: (options) => ({
      flags: keyOptions.includes('zip215') && flag(options.zip215, 'zip215', false) ? ZIP215 : 0,
      context: readContext(options.context),
    }),
  };
}
