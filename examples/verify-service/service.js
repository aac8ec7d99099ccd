// POST /verify checks a batch of Ed25519 signatures. It answers with lines of JSON: { done, total }
// as the work goes, and then { invalid }, the places of the bad ones. GET /health answers meanwhile.
import { ed25519 } from 'xline/ed25519';
import { pathOf, Refusal, readBody, serve } from '../http.js';
import { decodeRecords, findRecords } from './records.js';

const LARGEST_BODY = 64 * 1024 * 1024;
/** Decoding a call's items and copying them both hold the event loop, so a call takes few. */
const ITEMS_PER_CALL = 4096;

/** @type {import('node:http').RequestListener} */
async function verify(request, response) {
  const body = await readBody(request, LARGEST_BODY);
  const bounds = findRecords(body);
  const total = bounds.length - 1;
  const send = (event) => response.write(`${JSON.stringify(event)}\n`);
  response.writeHead(200, { 'content-type': 'application/x-ndjson' });

  // A client that hangs up stops the work.
  const hangUp = new AbortController();
  response.on('close', () => hangUp.abort());
  const invalid = [];
  for (let first = 0; first < total; first += ITEMS_PER_CALL) {
    const items = decodeRecords(body, bounds.slice(first, first + ITEMS_PER_CALL + 1));
    const verdicts = await ed25519.batch.verifyEachAsync(items, {
      signal: hangUp.signal,
      onProgress: (done) => send({ done: first + done, total }),
    });
    invalid.push(...verdicts.flatMap((isValid, index) => (isValid ? [] : [first + index])));
  }

  send({ invalid });
  response.end();
}

export const startService = (port = 0) =>
  serve(port, async (request, response) => {
    const route = `${request.method} ${pathOf(request)}`;
    if (route === 'POST /verify') {
      await verify(request, response);
    } else if (route === 'GET /health') {
      response.end('ok');
    } else {
      throw new Refusal(404, 'the routes are POST /verify and GET /health');
    }
  });
