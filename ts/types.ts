// The public interfaces. docs/api.md describes them in prose.

/** A `Uint8Array` of any kind (a `Buffer`, a view, from any realm), or an `ArrayBuffer`. */
export type BytesLike = Uint8Array | ArrayBuffer;

/** A plain `Uint8Array` that owns a buffer of exactly its length. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

/** The Node addon, or WebAssembly. Both give the same bytes. */
export type EngineName = 'native' | 'wasm';

/** What really runs a curve. */
export interface Backend {
  /** Node uses the addon when it loads, and wasm otherwise. */
  readonly engine: EngineName;
  /** `simd128` on wasm, or else `ifma`, `vpclmul`, `avx2`, `avx2-adx`, `adx`, `clmul` or `portable`. */
  readonly kernel: string;
}

/** A secret key and its public key. */
export interface KeyPair {
  /** Yours to keep secret, and to wipe after use. */
  secretKey: Bytes;
  /** Compressed, on a SEC 1 curve. */
  publicKey: Bytes;
}

/** A key for one exchange. Never publish its ordinary public key, and never sign with it. */
export interface HiddenKeyPair {
  /** For one call of `getSharedSecret`. */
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
  /** A malformed one gives false for this item alone. */
  signature: BytesLike;
  /** The bytes that were signed. */
  message: BytesLike;
  /** The signer's key. A malformed one gives false for this item alone. */
  publicKey: BytesLike;
}

/** A secret key, expanded once for many signatures. */
export interface Signer<Options> {
  /** A copy, which signing never reads. */
  readonly publicKey: Bytes;
  /** Gives the same signature as the curve's `sign`. */
  sign(message: BytesLike, options?: Options): Bytes;
  /** Wipes the key. Signing then throws. */
  destroy(): void;
}

/** A public key with a precomputed table, for many verifications. */
export interface Verifier<Options> {
  /** Gives the same answer as the curve's `verify`. */
  verify(signature: BytesLike, message: BytesLike, options?: Options): boolean;
}

/** Key generation in bulk. */
export interface KeyBatch {
  /** Draws up to 2^20 key pairs. */
  keygen(count: number): KeyPair[];
  /** Like `keygen`, in slices that leave the event loop free. */
  keygenAsync(count: number, options?: AsyncOptions): Promise<KeyPair[]>;
}

/** Key exchange in bulk, with one secret key or one for each peer. */
export interface ExchangeBatch {
  /** A refused public key gives `undefined` in its place. */
  getSharedSecret(
    secretKeys: BytesLike | readonly BytesLike[],
    publicKeys: readonly BytesLike[],
  ): (Bytes | undefined)[];
  /** Copies its inputs, then works in slices that leave the event loop free. */
  getSharedSecretAsync(
    secretKeys: BytesLike | readonly BytesLike[],
    publicKeys: readonly BytesLike[],
    options?: AsyncOptions,
  ): Promise<(Bytes | undefined)[]>;
}

/** Verification in bulk, with the same answers as `verify`. */
export interface VerifyBatch<Options> {
  /** One answer for each item. A bad item never changes another's answer. */
  verifyEach(items: readonly SignedMessage[], options?: Options): boolean[];
  /** Copies its inputs, then works in slices that leave the event loop free. */
  verifyEachAsync(
    items: readonly SignedMessage[],
    options?: Options & AsyncOptions,
  ): Promise<boolean[]>;
}

/** Sizes in bytes. */
export interface Lengths {
  /** The length of a secret key from `keygen`. */
  readonly secretKey: number;
  /** The length of a public key from `keygen`: compressed, on a SEC 1 curve. */
  readonly publicKey: number;
}

/** Sizes in bytes, on a curve with key exchange. */
export interface ExchangeLengths {
  /** The length of every shared secret, leading zeros included. */
  readonly sharedSecret: number;
}

/** Sizes in bytes, on a curve with signatures. */
export interface SignatureLengths {
  /** The length of every signature, unless it is in DER. */
  readonly signature: number;
}

/** Sizes in bytes, on a curve with Elligator. */
export interface ElligatorLengths {
  /** The length of a hidden public key. */
  readonly representative: number;
}

/** The facts about a curve. */
export interface CurveInfo {
  /** The name in `curveNames`, never an alias. */
  readonly name: string;
  /** The form of the curve, which decides its key formats and its signature scheme. */
  readonly family: 'montgomery' | 'kummer' | 'glv' | 'edwards' | 'weierstrass' | 'binary';
  /** The nominal level: 80, 112, 128, 192 or 256. */
  readonly securityLevel: number;
  /** The cost of Pollard's rho, in bits. */
  readonly securityBits: number;
  /** Sizes in bytes. */
  readonly lengths: Lengths;
}

/** What every curve has. */
export interface Curve extends CurveInfo {
  /** The engine and kernel that run this curve. */
  readonly backend: Backend;
  /** The same curve on that engine. Throws if the engine is not available. */
  withEngine(engine: EngineName): this;
  /** Draws a key from the platform's random generator. */
  keygen(): KeyPair;
  /** Derives the public key. Throws if the secret key is not valid. */
  getPublicKey(secretKey: BytesLike): Bytes;
  /** Whether key exchange, or on an Edwards curve verification, can use this key. */
  isValidPublicKey(publicKey: BytesLike): boolean;
  /** Many operations in one call. */
  readonly batch: KeyBatch;
}

/** Key exchange. */
export interface Exchange {
  /** The bare x coordinate: pass it through a key derivation function. */
  getSharedSecret(secretKey: BytesLike, publicKey: BytesLike): Bytes;
}

/** Public keys that look like random bytes. */
export interface Elligator {
  /** Draws keys until one has a representative. */
  keygen(): HiddenKeyPair;
  /** `undefined` for the half of all keys that have no representative. */
  getRepresentative(secretKey: BytesLike): Bytes | undefined;
  /** Takes any bytes of the right length. Put the representative, not the result, in a transcript. */
  decode(representative: BytesLike): Bytes;
}

/** Deterministic signatures. */
export interface Signatures<SignOptions, VerifyOptions = SignOptions> {
  /** The same message, key and options always give the same signature. */
  sign(message: BytesLike, secretKey: BytesLike, options?: SignOptions): Bytes;
  /** A malformed signature or key gives false, never an exception. */
  verify(
    signature: BytesLike,
    message: BytesLike,
    publicKey: BytesLike,
    options?: VerifyOptions,
  ): boolean;
  /** Expands the key once, for many signatures. Call `destroy` when you are done. */
  createSigner(secretKey: BytesLike): Signer<SignOptions>;
  /** Throws if the key is not valid. */
  createVerifier(publicKey: BytesLike): Verifier<VerifyOptions>;
}

/** RFC 7748's key exchange, with Elligator. */
export interface X25519 extends Curve, Exchange {
  /** Sizes in bytes. */
  readonly lengths: Lengths & ExchangeLengths & ElligatorLengths;
  /** Public keys that look like random bytes. */
  readonly elligator: Elligator;
  /** Many operations in one call. */
  readonly batch: KeyBatch & ExchangeBatch;
}

/** An x-line with key exchange and qDSA. */
export interface GlvCurve extends Curve, Exchange, Signatures<ContextOptions> {
  /** Sizes in bytes. */
  readonly lengths: Lengths & ExchangeLengths & SignatureLengths;
  /** Many operations in one call. */
  readonly batch: KeyBatch & ExchangeBatch & VerifyBatch<ContextOptions>;
}

/** A Kummer line or Montgomery curve, with key exchange, qDSA and Elligator. */
export interface LineCurve extends GlvCurve {
  /** Sizes in bytes. */
  readonly lengths: GlvCurve['lengths'] & ElligatorLengths;
  /** Public keys that look like random bytes. */
  readonly elligator: Elligator;
}

/** A curve with EdDSA. */
export interface EdwardsCurve<VerifyOptions = ContextOptions>
  extends Curve,
    Signatures<ContextOptions, VerifyOptions> {
  /** Sizes in bytes. */
  readonly lengths: Lengths & SignatureLengths;
  /** Many operations in one call. */
  readonly batch: KeyBatch & VerifyBatch<VerifyOptions>;
}

/** RFC 8032's signatures. A secret key is a 32-byte seed, or 64 bytes as libsodium stores it. */
export interface Ed25519 extends EdwardsCurve<ContextOptions & Zip215Options> {
  /** Throws if the key is not valid under the chosen rule. */
  createVerifier(
    publicKey: BytesLike,
    options?: Zip215Options,
  ): Verifier<ContextOptions & Zip215Options>;
  /** Conversions to x25519 keys, with the same bytes as libsodium's. */
  readonly utils: {
    /** The x25519 public key that matches an Ed25519 public key. */
    toMontgomery(publicKey: BytesLike): Bytes;
    /** The x25519 secret key that matches an Ed25519 secret key. */
    toMontgomerySecret(secretKey: BytesLike): Bytes;
  };
}

/** A curve with SEC 1 keys, ECDH and ECDSA. */
export interface Sec1Curve extends Curve, Exchange, Signatures<EcdsaOptions> {
  /** Sizes in bytes. */
  readonly lengths: Lengths & ExchangeLengths & SignatureLengths;
  /** Derives the public key, compressed unless `isCompressed` is false. */
  getPublicKey(secretKey: BytesLike, isCompressed?: boolean): Bytes;
  /** Many operations in one call. */
  readonly batch: KeyBatch & ExchangeBatch & VerifyBatch<EcdsaOptions>;
}
