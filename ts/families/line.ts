import { defineCurve, type InfoOf } from '../curve.ts';
import type { WasmLoader } from '../engine/wasm.ts';
import { elligatorMembers } from '../schemes/elligator.ts';
import { fixedLengthRules } from '../schemes/keys.ts';
import type { LineCurve } from '../types.ts';
import { lineMembers } from './glv.ts';

export const createLineCurve = (info: InfoOf<LineCurve>, loadWasm: WasmLoader): LineCurve =>
  defineCurve<LineCurve>(info, loadWasm, (context) => {
    const rules = fixedLengthRules(
      context,
      'it is not reduced, has small order or, for signatures, lies on the twist',
    );
    return {
      ...lineMembers(context, rules),
      elligator: elligatorMembers(context, rules, info.lengths.representative),
    };
  });
