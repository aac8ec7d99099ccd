// Damaged files either give a sound key or a proper error. XLINE_SEED explores other damage.
import { createPrivateKey } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { XlineError } from 'xline';
import { exportKey, importKey } from 'xline/keys';
import { toHex, utf8 } from '../support/bytes.js';
import { curveNamed } from '../support/curves.js';
import { seeded } from '../support/random.js';
import { armour, keyOn, lacks, publicHalf, registered, sshLine, sshSecret } from './support.js';

const ROUNDS = 2500;
const EDGES = [
  0,
  1,
  2,
  3,
  4,
  6,
  0x30,
  0x7f,
  0x80,
  0x81,
  0x82,
  0xa0,
  0xa1,
  0xff,
  ...utf8('-=\\"{\n'),
];

function mutate(random, original) {
  const bytes = [...original];
  for (let count = 1 + random.integer(3); count > 0; count--) {
    // Headers are at the front, so half of the damage goes there.
    const at = random.integer(Math.min(random.pick([40, 9999]), bytes.length + 1));
    const span = 1 + random.integer(12);
    random.pick([
      () => bytes.splice(at, 1, bytes[at] ^ (1 << random.integer(8))),
      () => bytes.splice(at, 1, bytes[at] + random.pick([-1, 1])),
      () => bytes.splice(at, 1, random.pick(EDGES)),
      () => bytes.splice(at, 0, random.pick(EDGES)),
      () => bytes.splice(at, span),
      () => bytes.splice(at, 0, ...bytes.slice(at, at + span)),
      () => bytes.splice(at, span, ...random.bytes(span)),
      () => bytes.splice(random.integer(bytes.length + 1)),
    ])();
  }
  return Uint8Array.from(bytes);
}

/** Throws if the outcome is not proper. Returns the error's message, or 'accepted'. */
function outcomeOf(input, { secretKey }) {
  let key;
  try {
    key = importKey(input);
  } catch (error) {
    const encodings = ['hex', 'base64', 'base64url'];
    const leaks = encodings.some((encoding) =>
      error.message.includes(Buffer.from(secretKey).toString(encoding).slice(4, 14)),
    );
    if (!(error instanceof XlineError) || error.cause !== undefined || leaks) {
      throw new Error(`${error.stack}\nfor ${JSON.stringify(input)}`);
    }
    return error.message;
  }
  const curve = curveNamed(key.curve);
  expect(curve.isValidPublicKey(key.publicKey)).toBe(true);
  if (key.secretKey) {
    expect(toHex(curve.getPublicKey(key.secretKey))).toBe(toHex(key.publicKey));
  }
  return 'accepted';
}

function fuzz(label, keys, damagedFile) {
  const random = seeded(`fuzz/${label}`);
  const outcomes = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    const key = random.pick(keys);
    outcomes.add(outcomeOf(damagedFile(random, key), key));
  }
  // The damage reaches deep into the reader, and not only its first check.
  expect(outcomes).toContain('accepted');
  expect(outcomes.size).toBeGreaterThan(10);
}

describe.skipIf(lacks('ed25519', 'p256'))('fuzzing', () => {
  const samples = () =>
    registered.map(({ name, sec1 }) => {
      const key = keyOn(name);
      const inAllForms = (format) => [
        exportKey(key, format),
        exportKey(publicHalf(key), format),
        ...(sec1 ? [createPrivateKey(exportKey(key, 'pem')).export({ type: 'sec1', format })] : []),
      ];
      return { ...key, der: inAllForms('der'), pem: inAllForms('pem'), jwk: exportKey(key, 'jwk') };
    });

  test('DER', () => fuzz('der', samples(), (random, key) => mutate(random, random.pick(key.der))));

  test('PEM', () =>
    fuzz('pem', samples(), (random, key) => mutate(random, utf8(random.pick(key.pem)))));

  test('JWK text', () =>
    fuzz('json', samples(), (random, { jwk }) => mutate(random, utf8(JSON.stringify(jwk)))));

  test('JWK members', () =>
    fuzz('jwk', samples(), (random, { jwk }) => {
      const member = random.pick(['kty', 'crv', 'x', 'y', 'd']);
      const damaged = Buffer.from(mutate(random, utf8(jwk[member] ?? ''))).toString();
      const odd = [undefined, null, 0, '', [], {}, '__proto__', 'constructor', 'EC', 'p384', jwk.x];
      return { ...jwk, [member]: random.pick([damaged, random.pick(odd)]) };
    }));

  test('OpenSSH', () =>
    fuzz('ssh', [keyOn('ed25519')], (random, key) =>
      random.integer(4) > 0
        ? armour('OPENSSH PRIVATE KEY', mutate(random, sshSecret(key)))
        : mutate(random, utf8(sshLine(key))),
    ));
});
