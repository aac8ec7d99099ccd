// One run of the protocol, drawn as it goes.
import { concat, startHandshake } from '../protocol.js';
import { element } from './dom.js';

/** @param {string} path @param {Uint8Array} body */
async function post(path, body) {
  const response = await fetch(path, { method: 'POST', body });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {'browser' | 'server'} sender @param {Record<string, Uint8Array>} fields */
function packet(sender, fields) {
  const rows = Object.entries(fields).flatMap(([name, bytes]) => [
    element('dt', '', name, element('small', '', `${bytes.length} bytes`)),
    element('dd', '', bytes.toHex()),
  ]);
  const title = sender === 'browser' ? 'Browser → server' : 'Server → browser';
  return element('li', sender, element('h3', '', title), element('dl', '', ...rows));
}

/**
 * Returns the server's reply.
 * @param {import('../protocol.js').HidingCurve} curve
 * @param {Uint8Array} serverKey
 * @param {string} text
 * @param {(packet: HTMLElement) => void} show
 */
export async function exchange(curve, serverKey, text, show) {
  const { hello, finish } = startHandshake(curve, serverKey);
  show(packet('browser', { 'Hidden key': hello }));

  const answer = await post(`/hello/${curve.name}`, hello);
  show(
    packet('server', {
      'Hidden key': answer.subarray(0, hello.length),
      'Sealed signature': answer.subarray(hello.length),
    }),
  );

  const session = await finish(answer);
  const message = await session.seal('message', new TextEncoder().encode(text));
  show(packet('browser', { 'Session id': session.id, 'Sealed message': message }));

  const reply = await post('/message', concat(session.id, message));
  show(packet('server', { 'Sealed reply': reply }));
  return new TextDecoder().decode(await session.open('reply', reply));
}
