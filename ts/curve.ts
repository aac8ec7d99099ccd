// Puts a curve object together. Nothing is loaded or compiled until a member needs the engine.
import type { Engine } from './engine/engine.ts';
import { selectEngine } from './engine/select.ts';
import { lazyWasm, type WasmLoader } from './engine/wasm.ts';
import { invalidArgument } from './errors.ts';
import type { Curve, CurveInfo, EngineName } from './types.ts';

/** What the schemes work with: a curve's facts and its engine. */
export interface Context<Info extends CurveInfo = CurveInfo> {
  readonly info: Info;
  engine(): Engine;
}

export type InfoOf<C extends Curve> = Pick<C, keyof CurveInfo>;

export type MembersOf<C extends Curve> = Omit<C, keyof CurveInfo | 'backend' | 'withEngine'>;

export function defineCurve<C extends Curve>(
  info: InfoOf<C>,
  loadWasm: WasmLoader,
  membersOf: (context: Context<InfoOf<C>>) => MembersOf<C>,
): C {
  const pinned: Partial<Record<EngineName, C>> = {};
  const openWasm = lazyWasm(loadWasm);

  function withEngine(name: EngineName): C {
    if (name !== 'native' && name !== 'wasm') {
      throw invalidArgument("the engine must be 'native' or 'wasm'");
    }
    pinned[name] ??= create(selectEngine(info.name, openWasm, name));
    return pinned[name];
  }

  function create(opened?: Engine): C {
    const engine = (): Engine => {
      opened ??= selectEngine(info.name, openWasm);
      return opened;
    };
    const curve = { ...info, ...membersOf({ info, engine }), withEngine };
    return Object.defineProperty(curve, 'backend', {
      enumerable: true,
      get: () => engine().backend,
    }) as unknown as C;
  }

  Object.freeze(info.lengths);
  return create();
}
