import { defineCurve, type InfoOf } from '../curve.ts';
import type { WasmLoader } from '../engine/wasm.ts';
import { elligatorMembers } from '../schemes/elligator.ts';
import { fixedLengthRules } from '../schemes/keys.ts';
import { schnorrDialect } from '../schemes/schnorr.ts';
import type { LineCurve } from '../types.ts';
import { withExchange, withKeys, withSignatures } from './parts.ts';

export const createLineCurve = (info: InfoOf<LineCurve>, loadWasm: WasmLoader): LineCurve =>
  defineCurve<LineCurve>(info, loadWasm, (context) => {
    const rules = fixedLengthRules(
      context,
      'it is not reduced, has small order or, for signatures, lies on the twist',
    );
    const exchange = withExchange(withKeys(context, rules), context, rules);
    return {
      ...withSignatures(exchange, context, rules, schnorrDialect(false)),
      elligator: elligatorMembers(context, rules, info.lengths.representative),
    };
  });
