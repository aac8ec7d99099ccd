import { defineCurve, type InfoOf } from '../curve.ts';
import type { WasmLoader } from '../engine/wasm.ts';
import { elligatorMembers } from '../schemes/elligator.ts';
import { fixedLengthRules } from '../schemes/keys.ts';
import type { X25519 } from '../types.ts';
import { withExchange, withKeys } from './parts.ts';

export const createX25519 = (info: InfoOf<X25519>, loadWasm: WasmLoader): X25519 =>
  defineCurve<X25519>(info, loadWasm, (context) => {
    const rules = fixedLengthRules(context, 'it has small order');
    return {
      ...withExchange(withKeys(context, rules), context, rules),
      elligator: elligatorMembers(context, rules, info.lengths.representative),
    };
  });
