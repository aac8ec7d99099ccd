// Usage: node examples/verify-service/main.js [count]. Sends the service signatures, a few of them
// forged, and draws its progress.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { ed25519 } from 'xline/ed25519';
import { encodeRecords } from './records.js';
import { startService } from './service.js';

const SIGNERS = 1000;
const FORGERY_INTERVAL = 25_000;
const BAR_WIDTH = 40;
const LARGEST_COUNT = 500_000;

/** @param {number} count */
function signOrders(count) {
  const signers = ed25519.batch
    .keygen(SIGNERS)
    .map(({ secretKey }) => ed25519.createSigner(secretKey));
  return Array.from({ length: count }, (_, index) => {
    const signer = signers[index % SIGNERS];
    const message = Buffer.from(`order ${index}: pay 10`);
    const signature = signer.sign(message);
    if (index % FORGERY_INTERVAL === 7) {
      message.write('99', message.length - 2);
    }
    return { signature, message, publicKey: signer.publicKey };
  });
}

/** Redraws one line on a terminal. A log gets a line for each tenth. */
function progressBar() {
  const steps = process.stdout.isTTY ? 100 : 10;
  let shown = 0;
  return ({ done, total }) => {
    const step = Math.floor((steps * done) / total);
    if (step > shown) {
      shown = step;
      const bar = '█'.repeat((BAR_WIDTH * step) / steps).padEnd(BAR_WIDTH, '░');
      const ending = process.stdout.isTTY && done < total ? '\r' : '\n';
      process.stdout.write(`${bar} ${Math.floor((100 * done) / total)}%${ending}`);
    }
  };
}

const count = Number(process.argv[2] ?? 100_000);
if (!Number.isInteger(count) || count < 1 || count > LARGEST_COUNT) {
  console.error(`the count must be a whole number from 1 to ${LARGEST_COUNT}`);
  process.exit(2);
}

const { engine, kernel } = ed25519.backend;
console.log(`Signing ${count} orders on engine ${engine}, kernel ${kernel}`);
const body = encodeRecords(signOrders(count));

const service = await startService();
const start = performance.now();
const response = await fetch(`${service.url}/verify`, { method: 'POST', body });
const draw = progressBar();
for await (const line of createInterface(Readable.fromWeb(response.body))) {
  const event = JSON.parse(line);
  if (event.invalid === undefined) {
    draw(event);
  } else {
    const seconds = (performance.now() - start) / 1000;
    console.log(`${count - event.invalid.length} valid in ${seconds.toFixed(2)} s`);
    console.log(`Forged: ${event.invalid.join(', ') || 'none'}`);
  }
}
service.close();
