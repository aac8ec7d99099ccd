// Every curve's forms, keys as people paste them, and what is refused.
import { createPrivateKey } from 'node:crypto';
import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { exportKey, importKey } from 'xline/keys';
import { concat, toHex, utf8 } from '../support/bytes.js';
import { curveNamed, errorWithCode, rows, rowsOf, thrownBy } from '../support/curves.js';
import {
  armour,
  der,
  expectRefusal,
  keyOn,
  lacks,
  publicHalf,
  registered,
  sshLine,
  sshSecret,
} from './support.js';

test.each(rows)('$name goes through JWK and back', ({ name }) => {
  for (let round = 0; round < 6; round++) {
    const key = keyOn(name, round);
    for (const part of [key, publicHalf(key)]) {
      expect(importKey(exportKey(part, 'jwk'))).toStrictEqual(part);
    }
  }
  if (!registered.some((row) => row.name === name)) {
    expect(exportKey(keyOn(name), 'jwk').crv).toBe(name);
    expect(() => exportKey(keyOn(name), 'pem')).toThrow(/no registered identifier.*'jwk'/);
  }
});

test.each(rowsOf('weierstrass', 'binary'))('$name takes each form of its keys', ({ name }) => {
  const key = keyOn(name);
  const jwk = exportKey(key, 'jwk');
  const { d, ...publicJwk } = jwk;
  const publicKey = curveNamed(name).getPublicKey(key.secretKey, false);
  expect(exportKey({ curve: name, publicKey }, 'jwk')).toStrictEqual(publicJwk);
  expect(exportKey({ curve: name, secretKey: key.secretKey.subarray(1) }, 'jwk')).toEqual(jwk);
  expectRefusal({ ...publicJwk, y: jwk.x }, /not a usable/, 'INVALID_PUBLIC_KEY');
  expectRefusal({ ...jwk, y: jwk.x }, /does not match/, 'INVALID_SECRET_KEY');
});

describe.skipIf(lacks('p256', 'p384', 'ed25519', 'x25519'))('key files', () => {
  const files = () => {
    const [ec, ed] = [keyOn('p256'), keyOn('ed25519')];
    return [
      [exportKey(ec, 'pem'), ec],
      [exportKey(publicHalf(ed), 'pem'), publicHalf(ed)],
      [`${JSON.stringify(exportKey(ec, 'jwk'), null, 2)}\n`, ec],
      [armour('OPENSSH PRIVATE KEY', sshSecret(ed)), ed],
      [sshLine(ed), publicHalf(ed)],
    ];
  };

  test.each(
    Object.entries({
      CRLF: (text) => text.replaceAll('\n', '\r\n'),
      CR: (text) => text.replaceAll('\n', '\r'),
      'a BOM': (text) => `\ufeff${text}`,
      indentation: (text) => text.replace(/^/gm, ' \t'),
      'no-break spaces': (text) => text.replace(/^| /gm, '\u00a0'),
      'text around it': (text) => `0é, the key of 2 May:\n${text}Regards`,
      'the quoting of an email': (text) => text.replace(/^/gm, '>> '),
      'a certificate before it': (text) => armour('CERTIFICATE', der(0x30)) + text,
      'a second copy': (text) => text + text,
      'a comment that shows the forms': (text) =>
        `# with its "kty": member, or down to the -----END PRIVATE KEY----- line\n${text}`,
      'a JSON list named keys': (text) => JSON.stringify({ keys: [{ id: 1, key: text }] }),
      'a title with braces': (text) => `key for {staging}\n${text}`,
      'spaces for newlines': (text) => text.replaceAll('\n', ' '),
      'no newlines': (text) => text.replaceAll('\n', ''),
      'a literal \\n': (text) => `KEY="${text.replaceAll('\n', '\\n')}"`,
      'a literal \\r\\n': (text) => text.replaceAll('\n', '\\r\\n'),
      'a doubly escaped \\n': (text) => text.replaceAll('\n', '\\\\n'),
      'JSON quoting': (text) => JSON.stringify(text),
      'the escapes of other JSON writers': (text) =>
        JSON.stringify(text)
          .replaceAll('/', '\\/')
          .replaceAll('=', '\\u003d')
          .replaceAll('+', '\\u002B'),
      'other variables': (text) => `A={"a":1}\nKEY='${text}'\nURL=\${HOST}/x`,
      'a member of a JSON file': (text) => JSON.stringify({ key: text, more: { a: 1 } }),
    }),
  )('a key reads with %s, as text and as bytes', (_, paste) => {
    for (const [text, key] of files()) {
      expect(importKey(paste(text))).toStrictEqual(key);
      expect(importKey(utf8(paste(text)))).toStrictEqual(key);
    }
  });

  test('a key reads in UTF-16, in either byte order, also if it was decoded as UTF-8', () => {
    for (const [text, key] of files()) {
      const [plain, unbroken] = [text, text.replaceAll(' ', '\u00a0')].map((form) =>
        Buffer.from(`\ufeffClé:\r\n${form}`, 'utf16le'),
      );
      for (const input of [plain, plain.toString(), unbroken, Buffer.from(unbroken).swap16()]) {
        expect(importKey(input)).toStrictEqual(key);
      }
    }
  });

  test('an OpenSSH line reads with each digit that JSON may escape', () => {
    const keys = Array.from({ length: 12 }, (_, round) => publicHalf(keyOn('ed25519', round)));
    for (const [digit, escaped] of [
      ['/', '\\/'],
      ['+', '\\u002B'],
    ]) {
      const key = keys.find((each) => sshLine(each).split(' ')[1].includes(digit));
      expect(importKey(sshLine(key).replaceAll(digit, escaped))).toStrictEqual(key);
    }
  });

  test('a key reads inside a wrapper, and keeps its secret beside its public forms', () => {
    const key = keyOn('ed25519');
    const [jwk, pem] = ['jwk', 'pem'].map((format) => exportKey(key, format));
    const publicPem = exportKey(publicHalf(key), 'pem');
    for (const value of [
      { privateKey: jwk },
      { before: {}, key: { meta: { v: 2 }, ...jwk, kid: '{a}' }, after: {} },
      { ...jwk, pem: publicPem },
      { kty: 'OKP', crv: 'Ed25519', pem },
      { pem, ssh: sshLine(key) },
      { pem, keys: [exportKey(publicHalf(key), 'jwk')] },
      { ...exportKey(publicHalf(key), 'jwk'), private: jwk },
      { publicKey: publicPem, privateKey: pem },
      { publicKey: exportKey(publicHalf(key), 'jwk'), privateKey: jwk },
      { ...jwk, replaces: 'ssh-rsa AAAAB3NzaC1yc2E=' },
    ]) {
      expect(importKey(JSON.stringify(value))).toStrictEqual(key);
    }
    const { d, ...publicJwk } = jwk;
    for (const text of [
      `# as in {"kty": ..., "x": ...}\n${publicPem}`,
      JSON.stringify({ d: 1, publicJwk }),
    ]) {
      expect(importKey(text)).toStrictEqual(publicHalf(key));
    }
  });

  test('two keys are refused, whatever their forms', () => {
    const formsOf = (key) => [
      exportKey(key, 'pem'),
      exportKey(publicHalf(key), 'pem'),
      JSON.stringify(exportKey(key, 'jwk')),
      JSON.stringify({ ...exportKey(publicHalf(key), 'jwk'), meta: { v: 2 } }),
      sshLine(key).trim(),
    ];
    for (const first of formsOf(keyOn('ed25519'))) {
      for (const second of formsOf(keyOn('ed25519', 'other'))) {
        expectRefusal(`${first} ${second}`, /2 keys/);
      }
    }
  });

  test('bytes of any kind are left alone, and results own their buffers', () => {
    const key = keyOn('p256');
    for (const file of [exportKey(key, 'der'), utf8(exportKey(key, 'pem'))]) {
      const foreign = runInNewContext('Uint8Array.from(file)', { file });
      const view = Buffer.concat([Buffer.alloc(3), file]).subarray(3);
      for (const input of [foreign, foreign.buffer, view]) {
        const result = importKey(input);
        expect(result).toStrictEqual(key);
        expect(result.secretKey.buffer.byteLength).toBe(32);
        expect(result.publicKey.buffer.byteLength).toBe(33);
        expect(new Uint8Array(input)).toEqual(file);
      }
    }
  });

  test('every temporary array that held the secret is wiped', () => {
    const key = keyOn('p256');
    const [pem, bytes, jwk] = ['pem', 'der', 'jwk'].map((format) => exportKey(key, format));
    const written = vi.spyOn(Uint8Array.prototype, 'set');
    const viewed = vi.spyOn(Uint8Array.prototype, 'subarray');
    const decoded = vi.spyOn(TextDecoder.prototype, 'decode');
    onTestFinished(() => vi.restoreAllMocks());
    const results = [pem, bytes, jwk].map((input) => importKey(input).secretKey);
    expect(() => importKey(pem.replace(/...\n-----END/, 'AAA\n-----END'))).toThrow(/not match/);
    expect(() => importKey({ ...jwk, y: jwk.x })).toThrow(/not match/);
    exportKey(key, 'pem');
    exportKey(key, 'jwk');
    const arrays = [
      ...written.mock.contexts,
      ...viewed.mock.contexts,
      ...decoded.mock.calls.flat(),
    ];
    vi.restoreAllMocks();

    const owned = [key.secretKey, ...results].map(({ buffer }) => buffer);
    const temporary = arrays.filter(({ buffer }) => !owned.includes(buffer));
    expect(temporary.length).toBeGreaterThan(10);
    for (const { buffer } of temporary) {
      for (const form of [key.secretKey, jwk.d, pem.split('\n')[2]]) {
        expect(Buffer.from(buffer).includes(form)).toBe(false);
      }
    }
  });

  test('each stored copy of the public key must match', () => {
    const [key, other] = [keyOn('ed25519'), keyOn('ed25519', 'other')];
    for (const place of [0, 1, 2]) {
      const copies = Array(3).fill(key.publicKey).with(place, other.publicKey);
      const file = armour('OPENSSH PRIVATE KEY', sshSecret(key, copies));
      expectRefusal(file, /does not match|not the public key/, 'INVALID_SECRET_KEY');
    }
    const fields = exportKey(key, 'der').subarray(5);
    const attributes = der(0xa0, der(0x30));
    for (const tagged of [(bits) => der(0x81, bits), (bits) => der(0xa1, der(3, bits))]) {
      const file = ({ publicKey }) =>
        der(0x30, [2, 1, 1], fields, attributes, tagged([0, ...publicKey]));
      expect(importKey(file(key))).toStrictEqual(key);
      expectRefusal(file(other), /does not match/, 'INVALID_SECRET_KEY');
    }
    const mixed = { ...exportKey(key, 'jwk'), x: exportKey(other, 'jwk').x };
    expectRefusal(mixed, /does not match/, 'INVALID_SECRET_KEY');
    expect(() => exportKey({ ...key, publicKey: other.publicKey }, 'pem')).toThrow(/not match/);
  });

  test('an EC PARAMETERS block names the curve, and must agree with the key', () => {
    const key = keyOn('p256');
    const [p256, p384] = ['06082a8648ce3d030107', '06052b81040022'].map(Uint8Array.fromHex);
    const file = (...rest) =>
      armour('EC PRIVATE KEY', der(0x30, [2, 1, 1], der(4, key.secretKey), ...rest));
    expect(importKey(armour('EC PARAMETERS', p256) + file())).toStrictEqual(key);
    expectRefusal(file(), /does not name its curve/);
    expectRefusal(armour('EC PARAMETERS', p384) + file(der(0xa0, p256)), /two curves/);
  });

  test('damage and mistakes are named', () => {
    const key = keyOn('ed25519');
    const [pem, bytes, jwk] = ['pem', 'der', 'jwk'].map((format) => exportKey(key, format));
    const lines = pem.split('\n');
    for (const [input, pattern, code] of [
      [' \n', /empty/],
      ['keys/server.pem', /file name/],
      ['/home/service/projects/gateway/secrets/id_ed25519', /a path/],
      [`/${'A1z'.repeat(14)}`, /bare base64/],
      [toHex(key.secretKey), /bare hex/],
      [key.secretKey, /raw key/],
      [lines[1], /bare base64/],
      [Buffer.from(bytes).toString(), /DER that was decoded as text/],
      ['C:\\Keys\\AuthKey_1.p8', /file name/],
      [lines.slice(1).join('\n'), /BEGIN/],
      [lines.slice(0, 2).join('\n'), /cut short/],
      [pem.replace('KEY-----', 'KEY'), /five dashes/],
      [pem.replace('END PRIVATE', 'END PUBLIC'), /different labels/],
      [pem.replaceAll('PRIVATE', 'PUBLIC'), /disagree/],
      [pem.replace('MC4', 'MC*'), /not base64/],
      [pem.repeat(3), /3 keys/],
      [sshLine(key).repeat(3), /3 keys/],
      [pem.slice(1) + exportKey(publicHalf(key), 'pem'), /no line before it/],
      [pem.slice(1) + sshLine(key), /no line before it/],
      [pem + JSON.stringify(jwk).replace('}', ',}'), /JSON/],
      [`${JSON.stringify(jwk)}\n${JSON.stringify(jwk).slice(0, -1)}`, /JSON/],
      [JSON.stringify([jwk, { ...jwk, x: undefined }]), /"x" is missing/],
      [pem + JSON.stringify({ keys: [exportKey(keyOn('p256'), 'jwk')] }), /2 keys/],
      [bytes.subarray(0, -1), /cut short/],
      [concat(bytes, [0]), /extra bytes/],
      [concat([0x30, 0x81], bytes.subarray(1)), /shortest/],
      [JSON.stringify(jwk).slice(0, -1), /JSON/],
      [JSON.stringify(jwk).replace(',"d"', '},"d"'), /JSON/],
      [JSON.stringify([jwk, jwk, jwk]), /3 keys/],
      [JSON.stringify({ keys: [jwk] }), /JWK Set/],
      [{ keys: [jwk] }, /JWK Set/],
      [{ kty: 'RSA' }, /RSA/],
      [{ ...jwk, kty: 'EC' }, /must be OKP/],
      [{ ...jwk, d: 5 }, /"d" is not a string/],
      [{ ...jwk, d: `+${jwk.d.slice(1)}` }, /"d" is not base64url/],
      [{ ...jwk, d: 'AAAA' }, /not 3/, 'INVALID_SECRET_KEY'],
      [{ ...jwk, x: 'AAAA' }, /32 bytes, not 3/, 'INVALID_PUBLIC_KEY'],
      [{ ...jwk, crv: 'secp256k1' }, /secp256k1/, 'UNKNOWN_CURVE'],
      [{ kty: 'OKP', crv: 'X25519', x: 'A'.repeat(43) }, /small order/, 'INVALID_PUBLIC_KEY'],
    ]) {
      expectRefusal(input, pattern, code);
    }
    for (const input of [undefined, null, 5, [1], new Uint16Array(4), new Map()]) {
      expect(() => importKey(input)).toThrow(TypeError);
    }
    expect(() => importKey(undefined)).toThrow(/is undefined: convert/);
    expect(() => importKey(createPrivateKey(pem))).toThrow(/KeyObject: export it as a JWK/);
  });

  test('64 KiB is the limit', () => {
    const key = keyOn('x25519');
    const largest = exportKey(key, 'pem').padStart(65536);
    expect(importKey(largest)).toStrictEqual(key);
    const huge = 'A'.repeat(65537);
    const inputs = [` ${largest}`, utf8(huge), 'é'.repeat(40000), { kty: 'OKP', crv: huge }];
    for (const input of inputs) {
      expectRefusal(input, /64 KiB/);
    }
  });

  test('exportKey checks its arguments', () => {
    const key = keyOn('ed25519');
    const { curve, secretKey, publicKey } = key;
    const long = { curve: 'Ed25519', secretKey: concat(secretKey, publicKey) };
    expect(exportKey(long, 'pem')).toBe(exportKey(key, 'pem'));
    for (const [argument, format, code] of [
      [key, 'ssh', 'INVALID_ARGUMENT'],
      [{ curve }, 'pem', 'INVALID_ARGUMENT'],
      [{ curve, publicKey, privateKey: secretKey }, 'pem', 'INVALID_ARGUMENT'],
      [{ curve: 'nope', secretKey }, 'pem', 'UNKNOWN_CURVE'],
      [{ curve: 'p256', secretKey: new Uint8Array(32) }, 'pem', 'INVALID_SECRET_KEY'],
      [{ curve: 'p256', publicKey }, 'jwk', 'INVALID_PUBLIC_KEY'],
    ]) {
      expect(thrownBy(() => exportKey(argument, format))).toMatchObject(errorWithCode(code));
    }
    for (const argument of [null, { secretKey }, { curve, secretKey: toHex(secretKey) }]) {
      expect(() => exportKey(argument, 'pem')).toThrow(TypeError);
    }
  });

  test('require gives the same functions and the same error class', () => {
    const require = createRequire(import.meta.url);
    const keys = require('xline/keys');
    expect(keys.importKey(exportKey(keyOn('p256'), 'pem'))).toStrictEqual(keyOn('p256'));
    expect(() => keys.importKey('')).toThrow(require('xline').XlineError);
  });
});
