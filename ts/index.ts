export { XlineError, type XlineErrorCode } from './errors.ts';
export * from './generated/root.ts';
export { type AnyCurve, type CurveName, type GetCurveOptions, getCurve } from './get-curve.ts';
export type * from './types.ts';
