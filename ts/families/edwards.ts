import { defineCurve, type InfoOf } from '../curve.ts';
import type { WasmLoader } from '../engine/wasm.ts';
import { fixedLengthRules } from '../schemes/keys.ts';
import { schnorrDialect } from '../schemes/schnorr.ts';
import type { EdwardsCurve } from '../types.ts';
import { withKeys, withSignatures } from './parts.ts';

export const BAD_EDWARDS_KEY = 'it is not the canonical encoding of a point, or has small order';

export const createEdwardsCurve = (
  info: InfoOf<EdwardsCurve>,
  loadWasm: WasmLoader,
): EdwardsCurve =>
  defineCurve<EdwardsCurve>(info, loadWasm, (context) => {
    const rules = fixedLengthRules(context, BAD_EDWARDS_KEY);
    return withSignatures(withKeys(context, rules), context, rules, schnorrDialect(true));
  });
