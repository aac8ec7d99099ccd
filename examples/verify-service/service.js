// POST /verify checks a batch of Ed25519 signatures. It answers with lines of JSON: { done, total }
// as the work goes, and then { invalid }, the places of the bad ones. GET /health answers meanwhile.
import { ed25519 } from 'xline/ed25519';
import { Refusal, readBody, serve } from '../http.js';
import { decodeRecords } from './records.js';

const LARGEST_BODY = 64 * 1024 * 1024;

/** @type {import('node:http').RequestListener} */
async function verify(request, response) {
  const items = decodeRecords(await readBody(request, LARGEST_BODY));
  const send = (event) => response.write(`${JSON.stringify(event)}\n`);
  response.writeHead(200, { 'content-type': 'application/x-ndjson' });

  // A client that hangs up stops the work.
  const hangUp = new AbortController();
  response.on('close', () => hangUp.abort());
  const verdicts = await ed25519.batch.verifyEachAsync(items, {
    signal: hangUp.signal,
    onProgress: (done, total) => send({ done, total }),
  });

  send({ invalid: [...verdicts.keys()].filter((index) => !verdicts[index]) });
  response.end();
}

export const startService = (port = 0) =>
  serve(port, async (request, response) => {
    const route = `${request.method} ${request.url}`;
    if (route === 'POST /verify') {
      await verify(request, response);
    } else if (route === 'GET /health') {
      response.end('ok');
    } else {
      throw new Refusal(404, 'the routes are POST /verify and GET /health');
    }
  });
