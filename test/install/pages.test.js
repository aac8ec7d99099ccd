// In real browsers: a bundle under a strict Content Security Policy, and the example page.
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startServer } from '../../examples/browser/server.js';
import { serve } from '../../examples/http.js';
import { rows } from '../support/curves.js';
import { BROWSERS, launch } from './browsers.js';
import { expectedOn, installApp } from './support.js';

const POLICIES = {
  '/allowed': "default-src 'self' 'wasm-unsafe-eval'",
  '/forbidden': "default-src 'self'",
};

let strictServer;
let exampleServer;
beforeAll(async () => {
  const options = { entryPoints: ['page.js'], bundle: true, write: false };
  const [script] = buildSync({ absWorkingDir: await installApp(), ...options }).outputFiles;
  strictServer = await serve(0, async ({ url }, response) => {
    if (url in POLICIES) {
      response.writeHead(200, {
        'content-type': 'text/html',
        'content-security-policy': POLICIES[url],
      });
      response.end('<!doctype html><script src="/page.js"></script>');
    } else {
      response.setHeader('content-type', 'text/javascript').end(script.text);
    }
  });
  exampleServer = await startServer();
});
afterAll(() => {
  strictServer.close();
  exampleServer.close();
});

describe.each(BROWSERS)('%s', (name) => {
  let browser;
  let page;
  const errors = [];
  beforeAll(async () => {
    browser = await launch(name);
    page = await browser.newPage();
    page.on('pageerror', (error) => errors.push(error));
  });
  afterAll(() => browser.close());

  async function reportAt(path) {
    await page.goto(`${strictServer.url}${path}`);
    return page.evaluate(() => globalThis.report);
  }

  const textsOf = (selector) =>
    page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent));

  /** Polls from outside, since the page's policy forbids the scripts that would wait inside it. */
  const eventually = (selector) => expect.poll(() => textsOf(selector), { timeout: 60_000 });

  test("xline works under a strict policy with 'wasm-unsafe-eval'", async () => {
    expect(await reportAt('/allowed')).toEqual({ batch: 3, single: expectedOn('wasm') });
  });

  test('without it, calls throw and promises reject with an error that names it', async () => {
    const failure = {
      code: 'ENGINE_UNAVAILABLE',
      message: expect.stringContaining("'wasm-unsafe-eval'"),
    };
    expect(await reportAt('/forbidden')).toEqual({ batch: failure, single: failure });
  });

  test('the example page exchanges a message, which stays text', async () => {
    errors.length = 0;
    await page.goto(exampleServer.url);
    await eventually('#outcome.good').toEqual([expect.stringContaining('Meet me at noon')]);
    const markup = '<img src=x><b>é</b>';
    await page.$eval('#message', (input, text) => Object.assign(input, { value: text }), markup);
    await page.click('button[type=submit]');
    await eventually('#outcome.good').toEqual([expect.stringContaining(markup)]);
    expect(await textsOf('main img, main b')).toEqual([]);
    expect(await textsOf('#wire dd')).toEqual(Array(6).fill(expect.stringMatching(/^[\da-f]+$/)));
  });

  test('the example page draws live bars for xline and WebCrypto', async () => {
    await eventually('.rate').toEqual(Array(10).fill(expect.stringMatching(/^[1-9][\d,]*$/)));
    await eventually('.rate').not.toEqual(await textsOf('.rate'));
  });

  test("the example page's picker changes the exchange and the chart", async () => {
    const hiding = rows.filter((row) => row.elligator);
    expect(await textsOf('#curve option')).toHaveLength(hiding.length);
    const { name: curve, elligator } = hiding.findLast((row) => row.name !== 'kl2519');
    const [before] = await textsOf('#wire dd');
    await page.select('#curve', curve);
    await eventually('#outcome.good').toHaveLength(1);
    const [after] = await textsOf('#wire dd');
    expect(after).toHaveLength(2 * elligator.length);
    expect(after).not.toBe(before);
    await eventually('#chart h3').not.toContain('kl2519 against X25519');
    expect(await textsOf('#chart h3')).toContain('X25519 key exchange');
    expect(errors).toEqual([]);
  });
});
