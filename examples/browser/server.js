// Serves the page under a strict Content Security Policy, and answers its handshakes.
import { readFileSync } from 'node:fs';
import { extname, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { curveNames, ed25519, getCurve, XlineError } from 'xline';
import { pathOf, Refusal, readBody, serve } from '../http.js';
import { answerHandshake, SESSION_ID_BYTES } from './protocol.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:";
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
};
const LARGEST_BODY = 4096;
const MOST_SESSIONS = 1000;

const hidingCurves = curveNames
  .map((name) => getCurve(name, { minSecurityLevel: 0 }))
  .filter((curve) => 'elligator' in curve);

/** Each curve is its own file, so that the page fetches only the ones it uses. */
async function buildFiles(serverKey) {
  const names = new Set([...hidingCurves.map(({ name }) => name), 'ed25519', 'p256']);
  const { outputFiles } = await build({
    absWorkingDir: HERE,
    entryPoints: {
      page: './page/main.js',
      race: './page/race.js',
      ...Object.fromEntries([...names].map((name) => [`curves/${name}`, `xline/${name}`])),
    },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: '.',
    write: false,
  });
  const settings = {
    serverKey: [...serverKey],
    curves: hidingCurves.map(({ name, family, securityLevel }) => ({
      name,
      family,
      securityLevel,
    })),
  };
  return new Map([
    ...outputFiles.map(({ path, text }) => [
      `/${relative(HERE, path).replaceAll('\\', '/')}`,
      text,
    ]),
    ['/index.html', readFileSync(`${HERE}page/index.html`)],
    ['/style.css', readFileSync(`${HERE}page/style.css`)],
    ['/settings.json', JSON.stringify(settings)],
  ]);
}

export async function startServer(port = 0) {
  const signer = ed25519.createSigner(ed25519.keygen().secretKey);
  const files = await buildFiles(signer.publicKey);
  const sessions = new Map();

  /** @param {string} name @param {Buffer} hello */
  async function greet(name, hello) {
    const curve = hidingCurves.find((each) => each.name === name);
    if (curve === undefined) {
      throw new Refusal(400, 'that is not a curve with hidden keys');
    }
    const { session, answer } = await answerHandshake(curve, signer, hello).catch((error) => {
      throw error instanceof XlineError ? new Refusal(400, error.message) : error;
    });
    sessions.set(session.id.join(), session);
    if (sessions.size > MOST_SESSIONS) {
      sessions.delete(sessions.keys().next().value);
    }
    return answer;
  }

  /** A session carries one message, so a replay finds none. @param {Buffer} body */
  async function reply(body) {
    const id = body.subarray(0, SESSION_ID_BYTES).join();
    const session = sessions.get(id);
    if (!sessions.delete(id)) {
      throw new Refusal(404, 'there is no such session');
    }
    const text = await session.open('message', body.subarray(SESSION_ID_BYTES)).catch((error) => {
      throw new Refusal(400, error.message);
    });
    return session.seal('reply', Buffer.from(`The server read “${Buffer.from(text)}”`));
  }

  return serve(port, async (request, response) => {
    const path = pathOf(request).replace(/^\/$/, '/index.html');
    response.setHeader('content-security-policy', POLICY);
    response.setHeader('x-content-type-options', 'nosniff');
    if (request.method === 'GET' && files.has(path)) {
      response.setHeader('content-type', TYPES[extname(path)]).end(files.get(path));
    } else if (request.method === 'POST' && path.startsWith('/hello/')) {
      const name = path.slice('/hello/'.length);
      response.end(await greet(name, await readBody(request, LARGEST_BODY)));
    } else if (request.method === 'POST' && path === '/message') {
      response.end(await reply(await readBody(request, LARGEST_BODY)));
    } else {
      throw new Refusal(404, 'there is no such page');
    }
  });
}
