// What the two example servers share: loopback only, bounded bodies and plain errors.
import { once } from 'node:events';
import { createServer } from 'node:http';

const LOOPBACK = '127.0.0.1';

/** A request that is refused. Its message goes to the client. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Without the query. @param {import('node:http').IncomingMessage} request */
export const pathOf = (request) => request.url.split('?')[0];

/** @param {import('node:http').IncomingMessage} request @param {number} limit In bytes. */
export async function readBody(request, limit) {
  const checkLength = (/** @type {number} */ bytes) => {
    if (bytes > limit) {
      throw new Refusal(413, `the body is over ${limit} bytes`);
    }
  };
  checkLength(Number(request.headers['content-length'] ?? 0));
  const chunks = [];
  let length = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    length += chunk.length;
    checkLength(length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * @param {number} port 0 takes any free port.
 * @param {(...exchange: Parameters<import('node:http').RequestListener>) => Promise<void>} handle
 */
export async function serve(port, handle) {
  const server = createServer(async (request, response) => {
    try {
      await handle(request, response);
    } catch (error) {
      // A client that has hung up is not a fault of the server.
      if (response.headersSent || error.code === 'ECONNRESET') {
        response.destroy();
        return;
      }
      const isRefusal = error instanceof Refusal;
      if (!isRefusal) {
        console.error(error);
      }
      request.resume();
      response.writeHead(isRefusal ? error.status : 500, { 'content-type': 'text/plain' });
      response.end(isRefusal ? error.message : 'the server failed');
    }
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    url: `http://${LOOPBACK}:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
