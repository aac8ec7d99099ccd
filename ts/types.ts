// The public interfaces. docs/api.md describes them in prose.

/** A `Uint8Array` of any kind (a `Buffer`, a view, from any realm), or an `ArrayBuffer`. */
export type BytesLike = Uint8Array | ArrayBuffer;

/** A plain `Uint8Array` that owns a buffer of exactly its length. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

/** The Node addon, or WebAssembly. Both give the same bytes. */
export type EngineName = 'native' | 'wasm';

/** What really runs a curve. */
export interface Backend {
  readonly engine: EngineName;
  /** `vpclmul`, `avx2`, `adx`, `clmul` or `portable` on the addon, and `simd128` on wasm. */
  readonly kernel: string;
}

/** A secret key and its public key. */
export interface KeyPair {
  secretKey: Bytes;
  publicKey: Bytes;
}

/** A key for one exchange. Never publish its ordinary public key, and never sign with it. */
export interface HiddenKeyPair {
  secretKey: Bytes;
  /** Looks like random bytes. The peer decodes it to a public key. */
  representative: Bytes;
}

/** The options of every `Async` call. */
export interface AsyncOptions {
  /** Rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** Called after each slice of work. */
  onProgress?: (done: number, total: number) => void;
}

/** The options of qDSA and EdDSA. */
export interface ContextOptions {
  /** Up to 255 bytes that a verifier must repeat, to keep uses of one key apart. */
  context?: BytesLike;
}

/** The choice between Ed25519's two rules of validity. */
export interface Zip215Options {
  /** Follow ZIP 215, which takes non-canonical points and small-order keys. Default false. */
  zip215?: boolean;
}

/** The options of ECDSA. */
export interface EcdsaOptions {
  /** `compact` (r then s, the default) or strict `der`. */
  format?: 'compact' | 'der';
  /** Defaults to the curve's own hash. */
  hash?: 'sha256' | 'sha384' | 'sha512';
  /** Give, or demand, the lower of s and n - s. Default true in `sign` and false in `verify`. */
  lowS?: boolean;
  /** False if the message is already a digest of `hash`'s length. Default true. */
  prehash?: boolean;
}

/** One item of `batch.verifyEach`. */
export interface SignedMessage {
  signature: BytesLike;
  message: BytesLike;
  publicKey: BytesLike;
}

/** A secret key, expanded once for many signatures. */
export interface Signer<Options> {
  /** A copy, which signing never reads. */
  readonly publicKey: Bytes;
  sign(message: BytesLike, options?: Options): Bytes;
  /** Wipes the key. Signing then throws. */
  destroy(): void;
}

/** A public key with a precomputed table, for many verifications. */
export interface Verifier<Options> {
  verify(signature: BytesLike, message: BytesLike, options?: Options): boolean;
}

/** Key generation in bulk. */
export interface KeyBatch {
  keygen(count: number): KeyPair[];
  keygenAsync(count: number, options?: AsyncOptions): Promise<KeyPair[]>;
}

/** Key exchange in bulk, with one secret key or one for each peer. */
export interface ExchangeBatch {
  /** A refused public key gives `undefined` in its place. */
  getSharedSecret(
    secretKeys: BytesLike | readonly BytesLike[],
    publicKeys: readonly BytesLike[],
  ): (Bytes | undefined)[];
  getSharedSecretAsync(
    secretKeys: BytesLike | readonly BytesLike[],
    publicKeys: readonly BytesLike[],
    options?: AsyncOptions,
  ): Promise<(Bytes | undefined)[]>;
}

/** Verification in bulk, with the same answers as `verify`. */
export interface VerifyBatch<Options> {
  verifyEach(items: readonly SignedMessage[], options?: Options): boolean[];
  verifyEachAsync(
    items: readonly SignedMessage[],
    options?: Options & AsyncOptions,
  ): Promise<boolean[]>;
}

/** Sizes in bytes. */
export interface Lengths {
  readonly secretKey: number;
  readonly publicKey: number;
}

/** The facts about a curve. */
export interface CurveInfo {
  readonly name: string;
  readonly family: 'montgomery' | 'kummer' | 'glv' | 'edwards' | 'weierstrass' | 'binary';
  /** The nominal level: 80, 112, 128, 192 or 256. */
  readonly securityLevel: number;
  /** The cost of Pollard's rho, in bits. */
  readonly securityBits: number;
  readonly lengths: Lengths;
}

/** What every curve has. */
export interface Curve extends CurveInfo {
  readonly backend: Backend;
  /** The same curve on that engine. Throws if the engine is not available. */
  withEngine(engine: EngineName): this;
  /** Draws a key from the platform's random generator. */
  keygen(): KeyPair;
  getPublicKey(secretKey: BytesLike): Bytes;
  /** Whether key exchange, or on an Edwards curve verification, can use this key. */
  isValidPublicKey(publicKey: BytesLike): boolean;
  readonly batch: KeyBatch;
}

/** Key exchange. */
export interface Exchange {
  /** The bare x coordinate: pass it through a key derivation function. */
  getSharedSecret(secretKey: BytesLike, publicKey: BytesLike): Bytes;
}

/** Public keys that look like random bytes. */
export interface Elligator {
  keygen(): HiddenKeyPair;
  /** `undefined` for the half of all keys that have no representative. */
  getRepresentative(secretKey: BytesLike): Bytes | undefined;
  /** Takes any bytes of the right length. Put the representative, not the result, in a transcript. */
  decode(representative: BytesLike): Bytes;
}

/** Deterministic signatures. */
export interface Signatures<SignOptions, VerifyOptions = SignOptions> {
  sign(message: BytesLike, secretKey: BytesLike, options?: SignOptions): Bytes;
  /** A malformed signature or key gives false, never an exception. */
  verify(
    signature: BytesLike,
    message: BytesLike,
    publicKey: BytesLike,
    options?: VerifyOptions,
  ): boolean;
  createSigner(secretKey: BytesLike): Signer<SignOptions>;
  /** Throws if the key is not valid. */
  createVerifier(publicKey: BytesLike): Verifier<VerifyOptions>;
}

/** RFC 7748's key exchange, with Elligator. */
export interface X25519 extends Curve, Exchange {
  readonly lengths: Lengths & { readonly sharedSecret: number; readonly representative: number };
  readonly elligator: Elligator;
  readonly batch: KeyBatch & ExchangeBatch;
}

/** An x-line with key exchange and qDSA. */
export interface GlvCurve extends Curve, Exchange, Signatures<ContextOptions> {
  readonly lengths: Lengths & { readonly sharedSecret: number; readonly signature: number };
  readonly batch: KeyBatch & ExchangeBatch & VerifyBatch<ContextOptions>;
}

/** A Kummer line or Montgomery curve, with key exchange, qDSA and Elligator. */
export interface LineCurve extends GlvCurve {
  readonly lengths: GlvCurve['lengths'] & { readonly representative: number };
  readonly elligator: Elligator;
}

/** A curve with EdDSA. */
export interface EdwardsCurve<VerifyOptions = ContextOptions>
  extends Curve,
    Signatures<ContextOptions, VerifyOptions> {
  readonly lengths: Lengths & { readonly signature: number };
  readonly batch: KeyBatch & VerifyBatch<VerifyOptions>;
}

/** RFC 8032's signatures. A secret key is a 32-byte seed, or 64 bytes as libsodium stores it. */
export interface Ed25519 extends EdwardsCurve<ContextOptions & Zip215Options> {
  createVerifier(
    publicKey: BytesLike,
    options?: Zip215Options,
  ): Verifier<ContextOptions & Zip215Options>;
  readonly utils: {
    /** The x25519 public key that matches an Ed25519 public key. */
    toMontgomery(publicKey: BytesLike): Bytes;
    /** The x25519 secret key that matches an Ed25519 secret key. */
    toMontgomerySecret(secretKey: BytesLike): Bytes;
  };
}

/** A curve with SEC 1 keys, ECDH and ECDSA. */
export interface Sec1Curve extends Curve, Exchange, Signatures<EcdsaOptions> {
  readonly lengths: Lengths & { readonly sharedSecret: number; readonly signature: number };
  getPublicKey(secretKey: BytesLike, isCompressed?: boolean): Bytes;
  readonly batch: KeyBatch & ExchangeBatch & VerifyBatch<EcdsaOptions>;
}
