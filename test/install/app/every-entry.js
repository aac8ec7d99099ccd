// The entry points beside the curves, and the thread pool.
import { x25519 } from 'xline';
import { exportKey, importKey } from 'xline/keys';
import { multiply } from 'xline/lab';

const [{ secretKey, publicKey }] = await x25519.batch.keygenAsync(1);
const imported = importKey(exportKey({ curve: 'x25519', secretKey }, 'pem'));
console.log(
  JSON.stringify({
    keyMatches: imported.publicKey.join() === publicKey.join(),
    base: multiply('x25519', 1n, undefined, 'ladder')[0],
  }),
);
