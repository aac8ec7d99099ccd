import { lengthOf } from '../bytes.ts';
import { type Context, defineCurve, type InfoOf } from '../curve.ts';
import type { WasmLoader } from '../engine/wasm.ts';
import { flag } from '../options.ts';
import { ecdsaDialect, type HashName } from '../schemes/ecdsa.ts';
import { type KeyRules, pointOf, wrongSecretLength } from '../schemes/keys.ts';
import type { Sec1Curve } from '../types.ts';
import { withExchange, withKeys, withSignatures } from './parts.ts';

/** OpenSSL and Node drop the leading zeros of a secret key. */
const MAX_DROPPED_ZEROS = 4;
const UNCOMPRESSED = 4;

interface Sec1Constants {
  hash: HashName;
  /** The group order, big-endian. */
  order: number[];
}

/** Whether 0 < key < order, with no branch on the key. */
function isInRange(key: Uint8Array, order: number[]): boolean {
  let borrow = 0;
  let any = 0;
  for (let index = key.length - 1; index >= 0; index--) {
    borrow = (key[index] - order[index] - borrow) >>> 31;
    any |= key[index];
  }
  return (borrow & (-any >>> 31)) === 1;
}

function keyRules(context: Context<InfoOf<Sec1Curve>>, order: number[]): KeyRules {
  const { secretKey, publicKey, sharedSecret } = context.info.lengths;
  const uncompressed = publicKey + sharedSecret;
  return {
    secret(key) {
      if (lengthOf(key) > secretKey || lengthOf(key) < secretKey - MAX_DROPPED_ZEROS) {
        throw wrongSecretLength(context, `${secretKey}`, key);
      }
      return key;
    },
    admit(random) {
      random[0] &= -1 >>> Math.clz32(order[0]);
      return isInRange(random, order);
    },
    publicLengths: [publicKey, uncompressed],
    peerLengths: [publicKey, uncompressed, sharedSecret],
    pointBytes: uncompressed,
    badSecret: 'it must be above 0 and below the group order',
    badPublic: 'it must start with 02, 03 or 04, be on the curve and have prime order',
  };
}

export const createSec1Curve = (
  info: InfoOf<Sec1Curve>,
  loadWasm: WasmLoader,
  { hash, order }: Sec1Constants,
): Sec1Curve =>
  defineCurve<Sec1Curve>(info, loadWasm, (context) => {
    const rules = keyRules(context, order);
    const exchange = withExchange(withKeys(context, rules), context, rules);
    return {
      ...withSignatures(exchange, context, rules, ecdsaDialect(info.lengths.secretKey, hash)),
      getPublicKey(secretKey, isCompressed) {
        if (flag(isCompressed, 'isCompressed', true)) {
          return exchange.getPublicKey(secretKey);
        }
        const point = pointOf(context, rules, secretKey, rules.pointBytes);
        point[0] = UNCOMPRESSED;
        return point;
      },
    };
  });
