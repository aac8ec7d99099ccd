// compare.js [CASES]: X25519 and Ed25519 on both engines against curve25519-dalek.
// Run build.sh first. XLINE_SEED gives other cases, and XLINE_KERNEL another kernel.
import { deepStrictEqual } from 'node:assert';
import { existsSync, readFileSync } from 'node:fs';
import { ed25519, x25519 } from 'xline';
import { toHex, toLittleEndian } from '../support/bytes.js';
import { seeded } from '../support/random.js';

const BUILT = new URL('../../.cache/oracle/', import.meta.url);
const ENGINES = ['native', 'wasm'];
const P = 2n ** 255n - 19n;
/** Cases go to the batch calls this many at a time. It is odd, so that some lanes stay empty. */
const GROUP = 125;

const cases = Number(process.argv[2] ?? 100_000);
if (!Number.isInteger(cases) || cases < 1) {
  throw new Error(`the number of cases must be a positive integer, not ${process.argv[2]}`);
}
if (!existsSync(new URL('oracle_bg.wasm', BUILT))) {
  throw new Error('the oracle is not built: run test/oracle/build.sh');
}
const dalek = await import(new URL('oracle.js', BUILT));
dalek.initSync({ module: readFileSync(new URL('oracle_bg.wasm', BUILT)) });

const random = seeded('oracle');

/** Long runs of equal bits, which reach carries that uniform bytes do not. */
const runsOfBits = () => random.bytes(32).map((byte) => (byte < 16 ? byte * 17 : -(byte & 1)));

/** Small orders, values that are not reduced, and the ignored top bit. */
const nearEdge = () => {
  const edge = random.pick([0n, P, 2n ** 255n, 2n ** 255n + P]);
  return toLittleEndian(BigInt.asUintN(256, edge + random.below(41n) - 20n), 32);
};

const uniform = () => random.bytes(32);

function withFlippedBit(bytes) {
  const copy = bytes.slice();
  copy[random.integer(copy.length)] ^= 1 << random.integer(8);
  return copy;
}

/** Inputs with dalek's answers. Half of the uniform peers are on the twist. */
function drawCase() {
  const secretKey = random.pick([uniform, uniform, runsOfBits])();
  const peer = random.pick([uniform, uniform, runsOfBits, nearEdge])();
  // One message in a thousand is long enough to be streamed.
  const message = random.bytes(1 + random.integer(random.integer(1000) === 0 ? 100_000 : 300));
  const signer = new dalek.Ed25519Signer(secretKey);
  const [publicKey, signature] = [signer.publicKey(), signer.sign(message)];
  signer.free();

  // Only random damage: dalek checks without the cofactor, so crafted signatures may differ.
  const claim = { signature, message, publicKey };
  const damaged = random.pick(['signature', 'message', 'publicKey', null, null, null]);
  if (damaged !== null) {
    claim[damaged] = withFlippedBit(claim[damaged]);
  }
  const sharedSecret = dalek.x25519SharedSecret(secretKey, peer);
  const isValid = dalek.ed25519Verify(claim.signature, claim.message, claim.publicKey);
  const expected = {
    exchangeKey: dalek.x25519PublicKey(secretKey),
    sharedSecret,
    sharedSecretInBatch: sharedSecret,
    publicKey,
    signature,
    isValid,
    isValidInBatch: isValid,
  };
  return { secretKey, peer, message, claim, expected };
}

function unlessRefused(call) {
  try {
    return call();
  } catch (error) {
    if (error.code !== 'INVALID_PUBLIC_KEY') {
      throw error;
    }
    return undefined;
  }
}

function compareOn(engine, group) {
  const [exchange, signing] = [x25519.withEngine(engine), ed25519.withEngine(engine)];
  const column = (name) => group.map((each) => each[name]);
  const sharedSecrets = exchange.batch.getSharedSecret(column('secretKey'), column('peer'));
  const verdicts = signing.batch.verifyEach(column('claim'));
  for (const [index, { secretKey, peer, message, claim, expected }] of group.entries()) {
    const actual = {
      exchangeKey: exchange.getPublicKey(secretKey),
      sharedSecret: unlessRefused(() => exchange.getSharedSecret(secretKey, peer)),
      sharedSecretInBatch: sharedSecrets[index],
      publicKey: signing.getPublicKey(secretKey),
      signature: signing.sign(message, secretKey),
      isValid: signing.verify(claim.signature, claim.message, claim.publicKey),
      isValidInBatch: verdicts[index],
    };
    try {
      deepStrictEqual(actual, expected);
    } catch (cause) {
      throw new Error(`${engine} differs for key ${toHex(secretKey)}, peer ${toHex(peer)}`, {
        cause,
      });
    }
  }
}

let refusedPeers = 0;
let invalidSignatures = 0;
for (let done = 0; done < cases; done += GROUP) {
  const group = Array.from({ length: Math.min(GROUP, cases - done) }, drawCase);
  for (const engine of ENGINES) {
    compareOn(engine, group);
  }
  refusedPeers += group.filter(({ expected }) => expected.sharedSecret === undefined).length;
  invalidSignatures += group.filter(({ expected }) => !expected.isValid).length;
}
const kernels = ENGINES.map((engine) => x25519.withEngine(engine).backend.kernel);
console.log(
  `${cases} cases agree with dalek on ${kernels.join(' and ')}, ` +
    `with ${refusedPeers} refused peers and ${invalidSignatures} invalid signatures`,
);
