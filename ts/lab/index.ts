// `xline/lab`: the papers' algorithms by name, for study and measurement.
export {
  type BinaryField,
  binaryField,
  type ChainStep,
  type InversionMethod,
} from './binary-field.ts';
export { elligatorInverse, type LegendrePoint, legendreMultiply } from './maps.ts';
export {
  countOperations,
  type Method,
  methods,
  multiply,
  multiplyAdd,
  type OperationCounts,
} from './multiply.ts';
