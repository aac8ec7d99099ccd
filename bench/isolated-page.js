// Runs a module in a headless browser, on a page that is cross-origin isolated for a fine clock.
import { build } from 'esbuild';
import { serve } from '../examples/http.js';
import { launch } from '../test/install/browsers.js';

const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};
const PAGE = { type: 'text/html', body: '<!doctype html><title>xline</title>' };

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    write: false,
    // The package must resolve as it does for users, without this checkout's path aliases.
    tsconfigRaw: {},
  });
  return { type: 'text/javascript', body: outputFiles[0].text };
}

/** @type {typeof import('./isolated-page.js').withIsolatedPage} */
export async function withIsolatedPage({ browserName, entry, files = {} }, use) {
  const served = new Map(Object.entries({ '/': PAGE, '/entry.js': await bundle(entry), ...files }));
  const server = await serve(0, async ({ url }, response) => {
    const file = served.get(url);
    response.writeHead(file ? 200 : 404, { ...ISOLATION, 'content-type': (file ?? PAGE).type });
    response.end(file?.body);
  });
  let browser;
  try {
    browser = await launch(browserName);
    const page = await browser.newPage();
    await page.goto(server.url);
    if (!(await page.evaluate('crossOriginIsolated'))) {
      throw new Error(`${browserName} did not isolate the page, so its clock is too coarse`);
    }
    return await use({
      version: await browser.version(),
      call: (name, ...args) =>
        page.evaluate(
          `import('/entry.js').then((entry) => entry.${name}(...${JSON.stringify(args)}))`,
        ),
    });
  } finally {
    await browser?.close();
    server.close();
  }
}
