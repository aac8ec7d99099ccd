import { type Context, defineCurve, type InfoOf, type MembersOf } from '../curve.ts';
import type { WasmLoader } from '../engine/wasm.ts';
import { fixedLengthRules, type KeyRules } from '../schemes/keys.ts';
import { schnorrDialect } from '../schemes/schnorr.ts';
import type { GlvCurve } from '../types.ts';
import { withExchange, withKeys, withSignatures } from './parts.ts';

/** Keys, key exchange and qDSA: all of a glv curve, and the other lines but for Elligator. */
export function lineMembers(
  context: Context<InfoOf<GlvCurve>>,
  rules: KeyRules,
): MembersOf<GlvCurve> {
  const exchange = withExchange(withKeys(context, rules), context, rules);
  return withSignatures(exchange, context, rules, schnorrDialect(false));
}

export const createGlvCurve = (info: InfoOf<GlvCurve>, loadWasm: WasmLoader): GlvCurve =>
  defineCurve<GlvCurve>(info, loadWasm, (context) =>
    lineMembers(
      context,
      fixedLengthRules(context, 'it is not reduced, has small order or lies on the twist'),
    ),
  );
