// What signing and verification need to know about a signature scheme.
import type { Context } from '../curve.ts';
import type { Options } from '../options.ts';
import type { Bytes, CurveInfo, Lengths } from '../types.ts';

export type SigningContext = Context<CurveInfo & { lengths: Lengths & { signature: number } }>;

/** One call's options, checked and copied. */
export interface Settings {
  /** Bits of `enum xl_flag`. */
  flags: number;
  context: Uint8Array;
  /** Converts between the core's r and s and another format. `decode` may refuse. */
  format?: {
    encode(signature: Bytes): Bytes;
    decode(signature: Uint8Array): Uint8Array | undefined;
  };
  /** Says why the core may refuse to sign a message. */
  badMessage?: string;
}

export interface Dialect {
  /** Whether signing hashes the message twice. */
  readsTwice: boolean;
  /** Whether a batch is checked as one sum with random weights. */
  combines: boolean;
  signOptions: readonly string[];
  verifyOptions: readonly string[];
  /** The options of `verify` that a prepared key fixes. */
  keyOptions: readonly string[];
  settings(options: Options, isSigning: boolean): Settings;
}

const flagFields: Uint8Array[] = [];

/** The two fields that open every signature operation. */
export function headerOf({ flags, context }: Settings, extraFlags = 0): Uint8Array[] {
  const all = flags | extraFlags;
  flagFields[all] ??= Uint8Array.of(all);
  return [flagFields[all], context];
}
