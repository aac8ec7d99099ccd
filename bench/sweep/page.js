// The part of the sweep that runs in a page.
import { peerSubject } from '../browser/peers.js';
import { timeSodiumWith } from './cases.js';

export { timeCases } from './cases.js';

export const timeSodium = () =>
  timeSodiumWith((operation, bytes) => peerSubject('libsodium', 'ed25519', operation, bytes));
