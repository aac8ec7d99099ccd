// The machine's own browsers, kept from reaching any host but loopback.
import { execFileSync } from 'node:child_process';
import { requireTool } from './support.js';

const pathOf = (program) => execFileSync('which', [program], { encoding: 'utf8' }).trim();

export const CHROMIUM_ARGUMENTS = [
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const FIREFOX_PREFERENCES = { 'network.dns.disabled': true };

const SETTINGS = {
  chromium: { args: CHROMIUM_ARGUMENTS },
  'firefox-esr': { browser: 'firefox', extraPrefsFirefox: FIREFOX_PREFERENCES },
};

export const BROWSERS = Object.keys(SETTINGS);

export const launch = (name) =>
  requireTool('puppeteer-core').launch({ executablePath: pathOf(name), ...SETTINGS[name] });
