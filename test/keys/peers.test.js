// What xline writes, its peers read, and the other way round.
import { createPrivateKey, createPublicKey, generateKeyPairSync, subtle } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportKey, importKey } from 'xline/keys';
import { utf8 } from '../support/bytes.js';
import { curveNamed } from '../support/curves.js';
import {
  expectRefusal,
  keyOn,
  lacks,
  lacksTool,
  publicHalf,
  registered,
  runTool,
  scratchFolder,
} from './support.js';

const folder = scratchFolder();
const message = utf8('a message');

describe.each(registered)('node:crypto on $name', ({ name, sec1 }) => {
  test('its files read, and are written back to the byte', () => {
    for (let round = 0; round < 8; round++) {
      const theirs = sec1
        ? generateKeyPairSync('ec', { namedCurve: sec1 })
        : generateKeyPairSync(name);
      for (const format of ['pem', 'der']) {
        const secretFile = theirs.privateKey.export({ type: 'pkcs8', format });
        const publicFile = theirs.publicKey.export({ type: 'spki', format });
        const key = importKey(secretFile);
        expect(key.curve).toBe(name);
        expect(key.publicKey).toEqual(curveNamed(name).getPublicKey(key.secretKey));
        expect(importKey(publicFile)).toStrictEqual(publicHalf(key));
        expect(Buffer.from(exportKey(key, format))).toEqual(Buffer.from(secretFile));
        expect(Buffer.from(exportKey(publicHalf(key), format))).toEqual(Buffer.from(publicFile));
      }
    }
  });

  test.runIf(sec1)('SEC 1 files keep leading zeros', () => {
    const key = keyOn(name);
    for (const format of ['pem', 'der']) {
      const file = createPrivateKey(exportKey(key, 'pem')).export({ type: 'sec1', format });
      expect(importKey(file)).toStrictEqual(key);
    }
  });

  test.skipIf(sec1?.startsWith('sect'))('JWKs are the same', () => {
    const key = keyOn(name);
    const pem = exportKey(key, 'pem');
    expect(exportKey(key, 'jwk')).toStrictEqual(createPrivateKey(pem).export({ format: 'jwk' }));
    expect(exportKey(publicHalf(key), 'jwk')).toStrictEqual(
      createPublicKey(pem).export({ format: 'jwk' }),
    );
  });
});

describe.each(
  [
    ['ed25519', { name: 'Ed25519' }],
    ['p256', { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }],
    ['p384', { name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-384' }],
    ['p521', { name: 'ECDSA', namedCurve: 'P-521', hash: 'SHA-512' }],
    ['x25519', { name: 'X25519' }],
  ].filter(([name]) => !lacks(name)),
)('WebCrypto on %s', (name, algorithm) => {
  const curve = curveNamed(name);
  const [secretUse, publicUse] = curve.sign ? [['sign'], ['verify']] : [['deriveBits'], []];

  test.each([
    ['der', 'pkcs8', 'spki'],
    ['jwk', 'jwk', 'jwk'],
  ])('works with %s in both directions', async (format, secretForm, publicForm) => {
    const key = keyOn(name);
    const open = (form, part, uses) =>
      subtle.importKey(form, exportKey(part, format), algorithm, true, uses);
    const secret = await open(secretForm, key, secretUse);
    const visible = await open(publicForm, publicHalf(key), publicUse);
    expect(importKey(await subtle.exportKey(secretForm, secret))).toStrictEqual(key);
    expect(importKey(await subtle.exportKey(publicForm, visible))).toStrictEqual(publicHalf(key));
    if (curve.sign) {
      const signature = await subtle.sign(algorithm, secret, message);
      expect(curve.verify(signature, message, key.publicKey)).toBe(true);
      const ours = curve.sign(message, key.secretKey);
      expect(await subtle.verify(algorithm, visible, ours, message)).toBe(true);
    } else {
      const shared = await subtle.deriveBits({ ...algorithm, public: visible }, secret, 256);
      expect(new Uint8Array(shared)).toEqual(curve.getSharedSecret(key.secretKey, key.publicKey));
    }
  });
});

describe.skipIf(lacksTool('openssl', 'version'))('openssl', () => {
  const openssl = (command, input) => runTool('openssl', command.split(' '), input);
  const newKey = (name) => openssl(`ecparam -genkey -name ${name}`);

  test.each(registered)('agrees on $name', ({ name, sec1 }) => {
    const file = sec1 ? newKey(sec1) : openssl(`genpkey -algorithm ${name}`);
    const key = importKey(file);
    expect(exportKey(key, 'pem')).toBe(openssl('pkey', file).toString());
    expect(exportKey(publicHalf(key), 'pem')).toBe(openssl('pkey -pubout', file).toString());
    expect(importKey(openssl('pkey -text', file))).toStrictEqual(key);
    if (sec1) {
      expect(importKey(openssl('ec -no_public', file))).toStrictEqual(key);
      expect(importKey(openssl('ec -conv_form compressed', file))).toStrictEqual(key);
      const compressed = openssl('ec -pubout -conv_form compressed', file);
      expect(importKey(compressed)).toStrictEqual(publicHalf(key));
    }
  });

  test.skipIf(lacks('p256'))('what is not a plain key is named, in PEM and in DER', () => {
    const path = join(folder, 'request.pem');
    const request = `req -newkey ec -pkeyopt group:P-256 -noenc -subj /CN=x -keyout ${path}`;
    const key = newKey('prime256v1');
    const rsa = openssl('genrsa 1024');
    for (const form of ['-outform PEM', '-outform DER']) {
      expectRefusal(openssl(`${request} ${form}`), /certificate or a request/);
      expectRefusal(openssl(`${request} -x509 ${form}`), /certificate/);
      expectRefusal(openssl(`pkcs8 -topk8 -passout pass:secret ${form}`, key), /encrypted/);
      expectRefusal(openssl(`ec -param_enc explicit ${form}`, key), /explicit curve parameters/);
      for (const command of ['pkey', 'pkey -pubout', 'rsa -traditional', 'rsa -RSAPublicKey_out']) {
        expectRefusal(openssl(`${command} ${form}`, rsa), /RSA/);
      }
    }
    const withCertificate = openssl(`${request} -x509`) + readFileSync(path, 'utf8');
    expect(importKey(withCertificate)).toStrictEqual(importKey(readFileSync(path)));
    expectRefusal(openssl(`pkcs12 -export -nocerts -passout pass:secret -inkey ${path}`), /#12/);
    expectRefusal(openssl('ec -aes128 -passout pass:secret', key), /encrypted/);
    expectRefusal(openssl('ecparam -name prime256v1'), /parameters but no key/);
    expectRefusal(openssl('ec -pubout -conv_form hybrid', key), /encoded/, 'INVALID_PUBLIC_KEY');
    expectRefusal(newKey('secp256k1'), /secp256k1/, 'UNKNOWN_CURVE');
    expectRefusal(openssl('genpkey -algorithm ed448'), /Ed448/, 'UNKNOWN_CURVE');
  });
});

describe.skipIf(lacks('ed25519') || lacksTool('ssh-keygen', '-?'))('ssh-keygen', () => {
  let count = 0;
  function newKey(type, passphrase = '', ...args) {
    const path = join(folder, `id${count++}`);
    runTool('ssh-keygen', ['-q', '-a', '1', '-t', type, '-N', passphrase, '-f', path, ...args]);
    return { path, secret: readFileSync(path), line: readFileSync(`${path}.pub`, 'utf8') };
  }

  test('Ed25519 keys read with every length of padding', () => {
    for (let length = 0; length < 8; length++) {
      const { secret, line } = newKey('ed25519', '', '-C', '{'.repeat(length));
      const key = importKey(secret);
      expect(key.publicKey).toEqual(curveNamed('ed25519').getPublicKey(key.secretKey));
      expect(Buffer.from(line.split(' ')[1], 'base64').subarray(-32)).toEqual(
        Buffer.from(key.publicKey),
      );
      expect(importKey(line)).toStrictEqual(publicHalf(key));
    }
  });

  test('its other files are named', () => {
    const locked = newKey('ed25519', 'a passphrase');
    expectRefusal(locked.secret, /encrypted/);
    expectRefusal(runTool('ssh-keygen', ['-e', '-f', `${locked.path}.pub`]), /RFC 4716/);
    const rsa = newKey('rsa', '', '-b', '1024');
    const ecdsa = newKey('ecdsa');
    for (const part of ['secret', 'line']) {
      expectRefusal(rsa[part], /RSA/);
      expectRefusal(ecdsa[part], /ECDSA/);
    }
    runTool('ssh-keygen', ['-s', ecdsa.path, '-I', 'me', `${locked.path}.pub`]);
    expectRefusal(readFileSync(`${locked.path}-cert.pub`), /certificate/);
  });
});
