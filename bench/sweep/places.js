// Where the sweep runs: on an engine in this process, or in a browser.
import { fileURLToPath } from 'node:url';
import { withIsolatedPage } from '../isolated-page.js';
import { machine, processor } from '../machine.js';
import { peerSubject } from '../peers.js';
import { timeCases, timeSodiumWith } from './cases.js';

/**
 * @typedef {object} Place
 * @property {string} hardware
 * @property {(curve: string, cases: string[]) => Promise<Record<string, number>>} timeCases
 * @property {() => Promise<Record<string, number>>} timeSodium
 */

/** @typedef {(use: (place: Place) => Promise<void>) => Promise<void>} Visit */

/** @param {'native' | 'wasm'} engine @returns {Visit} */
const inNode = (engine) => (use) =>
  use({
    hardware: machine(),
    timeCases: async (curve, cases) => timeCases(curve, engine, cases),
    timeSodium: () =>
      timeSodiumWith((op, messageBytes) =>
        peerSubject({ peer: 'sodium', engine, curve: 'ed25519', op, messageBytes }),
      ),
  });

const entry = fileURLToPath(new URL('page.js', import.meta.url));

/** @param {string} browserName @returns {Visit} */
const inBrowser = (browserName) => (use) =>
  withIsolatedPage({ browserName, entry }, (page) =>
    use({
      hardware: `${processor()}, ${page.version}`,
      timeCases: (curve, cases) => page.call('timeCases', curve, 'wasm', cases),
      timeSodium: () => page.call('timeSodium'),
    }),
  );

export const PLACES = {
  native: inNode('native'),
  wasm: inNode('wasm'),
  chromium: inBrowser('chromium'),
  firefox: inBrowser('firefox-esr'),
};
