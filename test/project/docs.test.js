// Every JavaScript sample in the README and the docs compiles and runs, and every link between them resolves.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fromRoot, writeIfChanged } from '../../scripts/build/files.ts';
import { run } from '../../scripts/build/processes.ts';

const inDocs = readdirSync(fromRoot('docs'), { recursive: true }).filter((file) =>
  file.endsWith('.md'),
);
const pages = [
  'README.md',
  'SECURITY.md',
  'examples/README.md',
  ...inDocs.map((file) => `docs/${file}`),
];

const AS_STRICT_JAVASCRIPT =
  '--ignoreConfig --noEmit --strict --checkJs --skipLibCheck --module nodenext --types node'.split(
    ' ',
  );

describe.each(pages)('%s', (page) => {
  const text = readFileSync(fromRoot(page), 'utf8');
  const samples = [...text.matchAll(/^```js\n(.*?)^```/gms)].map(([, code], index) => [
    index + 1,
    code,
  ]);

  test('links resolve', () => {
    const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(fromRoot(dirname(page), target)))).toEqual([]);
  });

  test.skipIf(process.env.XLINE_CURVES).each(samples)(
    'sample %i compiles and runs',
    async (number, code) => {
      const path = `.cache/samples/${page.replaceAll('/', '-')}-${number}.js`;
      writeIfChanged(path, code);
      await run('node_modules/.bin/tsc', [...AS_STRICT_JAVASCRIPT, path]).catch((error) =>
        expect.fail(error.stdout),
      );
      await expect(run(process.execPath, [path])).resolves.toBeTypeOf('string');
    },
  );
});
