// Records the ABI calls behind every operation of a curve's public API, with the place of each
// secret, for test/native/replay to run again under Valgrind, sanitisers and other builds.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import type { Addon } from '../../ts/engine/addon.ts';
import { LENGTH_BYTES } from '../../ts/engine/engine.ts';
import * as abi from '../../ts/generated/abi.ts';
import type { AnyCurve } from '../../ts/index.ts';
import { fromRoot, writeIfChanged } from '../build/files.ts';

export interface Call {
  operation: number;
  input: Uint8Array;
  output: Uint8Array;
}

/** The size of `call_header` in test/native/replay/replay.h. */
const HEADER_WORDS = 4 + 2 * 16;

/** Which fields of an operation's input are secret, by index. */
const SECRET_FIELDS: Record<number, (index: number) => boolean> = {
  [abi.PUBLIC_KEYS]: () => true,
  [abi.SHARED_SECRETS]: (index) => index % 2 === 0,
  [abi.HIDE]: () => true,
  [abi.REVEAL]: () => true,
  [abi.EXPAND_KEY]: () => true,
  [abi.MONTGOMERY_SECRET_KEY]: () => true,
  [abi.SIGN]: (index) => index === 2,
  [abi.SIGN_BEGIN]: (index) => index === 2,
  [abi.SIGN_COMMIT]: (index) => index === 2,
  [abi.SIGN_FINISH]: (index) => index === 2,
  [abi.LAB]: (index) => index === 2,
};

let recording: Call[] = [];

/** Loads the package with the addon's `call` wrapped. Wrapping must come before the first use. */
function loadRecordingPackage(): {
  root: typeof import('../../ts/index.ts');
  lab: typeof import('../../ts/lab/index.ts');
} {
  const { dlopen } = process;
  process.dlopen = (module, path) => {
    dlopen(module, path);
    const loaded = module as { exports: Addon };
    const { call } = loaded.exports;
    if (path.endsWith('xline.node')) {
      loaded.exports.call = (area, instance, operation, inputBytes) => {
        const end = abi.STATE_BYTES + inputBytes;
        const length = call(area, instance, operation, inputBytes);
        recording.push({
          operation,
          input: area.slice(abi.STATE_BYTES, end),
          output: area.slice(end, end + length),
        });
        return length;
      };
    }
  };
  const require = createRequire(import.meta.url);
  return {
    root: require(fromRoot('dist/node/index.cjs')),
    lab: require(fromRoot('dist/node/lab.cjs')),
  };
}

const { root, lab } = loadRecordingPackage();

export const nativeCurve = (name: string): AnyCurve =>
  root.getCurve(name, { minSecurityLevel: 0 }).withEngine('native');

function record(action: () => void): Call[] {
  recording = [];
  action();
  return recording;
}

function useEveryOperation(curve: AnyCurve, withPublicOperations: boolean): void {
  const pairs = curve.batch.keygen(5);
  const [{ secretKey, publicKey }] = pairs;
  const message = createHash('sha256').update(curve.name).digest();
  if ('getSharedSecret' in curve) {
    curve.getSharedSecret(secretKey, publicKey);
    // Small x values fall on the curve and on its twist, and the last key is malformed.
    const small = [2, 3, 5].map((x) => new Uint8Array(curve.lengths.sharedSecret).fill(x, 1, 2));
    curve.batch.getSharedSecret(secretKey, [publicKey, ...small, new Uint8Array(1)]);
    // Only valid keys fill the lanes of a Weierstrass curve.
    if (curve.family === 'weierstrass') {
      curve.batch.getSharedSecret(secretKey, new Array(4).fill(publicKey));
    }
  }
  if ('elligator' in curve) {
    curve.elligator.decode(curve.elligator.keygen().representative);
  }
  if ('utils' in curve) {
    const sodiumKey = Buffer.concat([secretKey, publicKey]);
    curve.getPublicKey(sodiumKey);
    curve.sign(message, sodiumKey);
    curve.utils.toMontgomerySecret(sodiumKey);
    curve.utils.toMontgomery(publicKey);
  }
  if ('sign' in curve) {
    const signature = curve.sign(message, secretKey);
    const long = new Uint8Array(32769);
    const signer = curve.createSigner(secretKey);
    const longSignature = signer.sign(long);
    signer.sign(message);
    if (withPublicOperations) {
      curve.verify(longSignature, long, publicKey);
      curve.createVerifier(publicKey).verify(signature, message);
      curve.batch.verifyEach(
        pairs.map((pair) => ({ signature, message, publicKey: pair.publicKey })),
      );
      curve.isValidPublicKey(publicKey);
    }
  }
}

/** `withPublicOperations` adds verification, which only the memory checks need. */
export const recordApi = (name: string, withPublicOperations: boolean): Call[] =>
  record(() => useEveryOperation(nativeCurve(name), withPublicOperations));

/** One key pair, one exchange and one signature: few enough instructions to step through. */
export function recordShort(name: string): Call[] {
  const curve = nativeCurve(name);
  return record(() => {
    const { secretKey, publicKey } = curve.keygen();
    if ('getSharedSecret' in curve) {
      curve.getSharedSecret(secretKey, publicKey);
    }
    if ('sign' in curve) {
      curve.sign(publicKey, secretKey);
    }
  });
}

/** Four exchanges in one call, which take a ladder in each lane. */
export function recordBundle(name: string): Call[] {
  const curve = nativeCurve(name);
  const { secretKey, publicKey } = curve.keygen();
  return record(() => {
    if ('getSharedSecret' in curve) {
      curve.batch.getSharedSecret(secretKey, new Array(4).fill(publicKey));
    }
  });
}

/** The lab's constant-time methods, or all of them. */
export function recordLab(name: string, withVariableTime: boolean): Call[] {
  const methods = lab.methods(name).filter((method) => method.constantTime || withVariableTime);
  const scalar = BigInt(`0x${createHash('sha256').update(name).digest('hex')}`) >> 100n;
  return record(() => {
    for (const method of methods) {
      lab.countOperations(name, scalar, method.name);
    }
  });
}

function secretRanges({ operation, input }: Call): number[] {
  const view = Buffer.from(input);
  const ranges: number[] = [];
  for (let index = 0, position = 0; position < input.length; index++) {
    const length = view.readUInt32LE(position);
    position += LENGTH_BYTES;
    if (SECRET_FIELDS[operation]?.(index)) {
      ranges.push(position, length);
    }
    position += length;
  }
  return ranges;
}

/** Returns the file's path. */
export function writeTranscript(label: string, calls: Call[]): string {
  const parts = calls.flatMap((call) => {
    const ranges = secretRanges(call);
    const expected = call.operation === abi.PREPARE_KEY ? new Uint8Array(0) : call.output;
    const header = new Uint32Array(HEADER_WORDS);
    header.set([call.operation, call.input.length, expected.length, ranges.length / 2, ...ranges]);
    return [new Uint8Array(header.buffer), call.input, expected];
  });
  const path = `.cache/transcripts/${label}.bin`;
  writeIfChanged(path, Buffer.concat(parts));
  return path;
}
