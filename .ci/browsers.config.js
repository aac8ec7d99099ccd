// The known answers in real browsers, on the build that bundlers give to a page.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { webdriverio } from '@vitest/browser-webdriverio';
import { CHROMIUM_ARGUMENTS, FIREFOX_PREFERENCES } from '../test/install/browsers.js';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const onPath = (program) => execFileSync('which', [program], { encoding: 'utf8' }).trim();

const project = (browser, capabilities) => ({
  resolve: { alias: { xline: fromRoot('dist/modules/index.js') } },
  test: {
    name: browser,
    include: ['test/vectors/*.test.js'],
    testTimeout: 60_000,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider: webdriverio({ capabilities }),
      instances: [{ browser }],
    },
  },
});

export default {
  root: fromRoot(''),
  test: {
    api: { host: '127.0.0.1' },
    projects: [
      project('chrome', {
        'goog:chromeOptions': { binary: onPath('chromium'), args: CHROMIUM_ARGUMENTS },
        'wdio:chromedriverOptions': { binary: onPath('chromedriver') },
      }),
      project('firefox', {
        'moz:firefoxOptions': { binary: onPath('firefox-esr'), prefs: FIREFOX_PREFERENCES },
        'wdio:geckodriverOptions': { binary: fromRoot('.tools/geckodriver/bin/geckodriver') },
      }),
    ],
  },
};
