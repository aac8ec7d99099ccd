export { XlineError, type XlineErrorCode } from './errors.ts';
export * from './generated/root.ts';
export { curveNames } from './generated/rows.ts';
export { type AnyCurve, type GetCurveOptions, getCurve } from './get-curve.ts';
export type { CurveName } from './names.ts';
export type * from './types.ts';
