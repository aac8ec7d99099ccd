/** What went wrong, for a program to act on. */
export type XlineErrorCode =
  | 'INVALID_SECRET_KEY'
  | 'INVALID_PUBLIC_KEY'
  | 'INVALID_ARGUMENT'
  | 'UNKNOWN_CURVE'
  | 'WEAK_CURVE'
  | 'ENGINE_UNAVAILABLE';

const BRAND = /* @__PURE__ */ Symbol.for('xline.error');

/** Every failure but an argument of the wrong type. The message never holds key bytes. */
export class XlineError extends Error {
  /** Always `XlineError`. */
  override readonly name = 'XlineError';
  /** Test this, not the message, whose words may change. */
  readonly code: XlineErrorCode;

  constructor(code: XlineErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** A process that both imports and requires the package has two copies of this class. */
  static override [Symbol.hasInstance](value: unknown): value is XlineError {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

export const invalidArgument = (message: string): XlineError =>
  new XlineError('INVALID_ARGUMENT', message);
