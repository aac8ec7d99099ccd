// `xline/lab`: the papers' algorithms by name, for study and measurement.
export { elligatorInverse, type LegendrePoint, legendreMultiply } from './maps.ts';
export {
  countOperations,
  type Method,
  methods,
  multiply,
  multiplyAdd,
  type OperationCounts,
} from './multiply.ts';
