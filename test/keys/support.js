import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { curveNames } from 'xline';
import { importKey } from 'xline/keys';
import { curveNamed, rows, thrownBy } from '../support/curves.js';
import { seeded } from '../support/random.js';

export const lacks = (...names) => !names.every((name) => curveNames.includes(name));

export const lacksTool = (tool, ...args) => spawnSync(tool, args).error !== undefined;

export const runTool = (tool, args, input) => execFileSync(tool, args, { input, stdio: 'pipe' });

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'xline-keys-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The curves with an OID, each with what OpenSSL calls it. */
export const registered = rows.flatMap(({ name, aliases }) => {
  const sec1 = aliases.find((alias) => /^(prime|sec)/.test(alias));
  return sec1 || /^(x|ed)25519$/.test(name) ? [{ name, sec1 }] : [];
});

/** A repeatable key, as `importKey` returns it. */
export function keyOn(name, label = '') {
  const curve = curveNamed(name);
  const secretKey = seeded(`key/${name}/${label}`).bytes(curve.lengths.secretKey);
  if (['weierstrass', 'binary'].includes(curve.family)) {
    secretKey[0] = 0;
  }
  return { curve: name, publicKey: curve.getPublicKey(secretKey), secretKey };
}

export const publicHalf = ({ curve, publicKey }) => ({ curve, publicKey });

export const armour = (label, bytes) =>
  `-----BEGIN ${label}-----\n${Buffer.from(bytes).toString('base64').replace(/.{64}/g, '$&\n')}\n-----END ${label}-----\n`;

export function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.from([tag, ...(body.length < 128 ? [] : [0x81]), body.length, ...body]);
}

function sshString(...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.from([0, 0, body.length >> 8, body.length & 255, ...body]);
}

const sshBlob = (publicKey) => Buffer.concat([sshString('ssh-ed25519'), sshString(publicKey)]);

export const sshLine = ({ publicKey }) =>
  `ssh-ed25519 ${sshBlob(publicKey).toString('base64')} someone@example\n`;

/** The bytes inside an OpenSSH secret file, which holds the public key three times. */
export function sshSecret({ secretKey, publicKey }, copies = [publicKey, publicKey, publicKey]) {
  const section = [Buffer.alloc(8, 7), sshBlob(copies[1]), sshString(secretKey, copies[2])];
  return Buffer.concat([
    Buffer.from('openssh-key-v1\0'),
    ...['none', 'none', ''].map((text) => sshString(text)),
    Buffer.from([0, 0, 0, 1]),
    sshString(sshBlob(copies[0])),
    sshString(...section, sshString('me'), [1, 2, 3]),
  ]);
}

export function expectRefusal(input, pattern, code = 'INVALID_ARGUMENT') {
  expect(thrownBy(() => importKey(input))).toMatchObject({
    name: 'XlineError',
    code,
    message: expect.stringMatching(pattern),
  });
}
