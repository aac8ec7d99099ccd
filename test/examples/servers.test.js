// The example servers, with Node as their client. test/install drives the page in browsers.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { curveNames } from 'xline';
import { concat, utf8 } from '../support/bytes.js';
import { curveNamed, rows } from '../support/curves.js';

const lacks = (...names) => !names.every((name) => curveNames.includes(name));

/** Starts a server for the enclosing suite, and returns a function that calls it. */
function useServer(start) {
  let server;
  beforeAll(async () => {
    server = await start();
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  });
  afterAll(() => server.close());
  return async (path, body) => {
    const response = await fetch(`${server.url}${path}`, body && { method: 'POST', body });
    const bytes = Buffer.from(await response.arrayBuffer());
    return { status: response.status, bytes, text: bytes.toString() };
  };
}

describe.skipIf(lacks('ed25519', 'x25519', 'p256'))('the key exchange server', () => {
  const call = useServer(async () =>
    (await import('../../examples/browser/server.js')).startServer(),
  );

  async function handshake(name, { serverKey, alter = (answer) => answer } = {}) {
    const { startHandshake } = await import('../../examples/browser/protocol.js');
    const settings = JSON.parse((await call('/settings.json')).text);
    const expectedKey = serverKey ?? Uint8Array.from(settings.serverKey);
    const { hello, finish } = startHandshake(curveNamed(name), expectedKey);
    return finish(alter((await call(`/hello/${name}`, hello)).bytes));
  }

  test.each(rows.filter((row) => row.elligator))('carries one message on $name', async (row) => {
    const session = await handshake(row.name);
    const request = concat(session.id, await session.seal('message', utf8('héllo')));
    const reply = await session.open('reply', (await call('/message', request)).bytes);
    expect(new TextDecoder().decode(reply)).toBe('The server read “héllo”');
    expect(await call('/message', request)).toMatchObject({ status: 404 });
    await expect(session.seal('message', utf8('again'))).rejects.toThrow(TypeError);
  });

  test('the client refuses another server and a changed answer', async () => {
    const serverKey = curveNamed('ed25519').keygen().publicKey;
    await expect(handshake('x25519', { serverKey })).rejects.toThrow(/not from the expected/);
    // The top bit of a representative is padding: only the transcript notices that it changed.
    for (const place of [0, 31, 40]) {
      const alter = (answer) => answer.with(place, answer[place] ^ 0x80);
      await expect(handshake('x25519', { alter })).rejects.toThrow(/changed on the way/);
    }
  });

  test('the server refuses bad requests', async () => {
    const { id } = await handshake('x25519');
    for (const [path, body, status] of [
      ['/hello/p256', new Uint8Array(32), 400],
      ['/hello/x25519', new Uint8Array(31), 400],
      ['/hello/x25519', new Uint8Array(32), 400],
      ['/hello/x25519', new Uint8Array(5000), 413],
      ['/message', concat(id, new Uint8Array(20)), 400],
      ['/server.js', undefined, 404],
    ]) {
      expect(await call(path, body)).toMatchObject({ status });
    }
  });
});

describe.skipIf(lacks('ed25519'))('the verification service', () => {
  const call = useServer(async () =>
    (await import('../../examples/verify-service/service.js')).startService(),
  );

  test('names a record that is cut short, and stays up', async () => {
    for (const length of [98 + 50, 98 + 99]) {
      const body = new Uint8Array(length).fill(2, 98 + 97);
      expect(await call('/verify', body)).toMatchObject({
        status: 400,
        text: 'record 1 is cut short',
      });
    }
    expect((await call('/verify', new Uint8Array(98))).text).toContain('{"invalid":[0]}');
    expect((await call('/health?probe=1')).text).toBe('ok');
  });
});
