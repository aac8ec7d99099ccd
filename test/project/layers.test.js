// Which layer may include which: the table in docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/build/files.ts';

const MAY_INCLUDE = {
  'native/base': [],
  'native/hash': ['base/'],
  'native/integer': ['base/'],
  'native/kernel': ['base/', 'integer/'],
  'native/field': ['base/', 'integer/', 'kernel/'],
  'native/model': ['base/', 'integer/', 'field/'],
  'native/scheme': ['base/', 'hash/', 'integer/', 'model/group.h'],
  'native/abi': ['base/', 'scheme/'],
  'native/lab': ['base/', 'integer/', 'field/', 'model/', 'abi/'],
  'native/node': ['abi/xline.h'],
  wasm: ['abi/xline.h'],
};

test.each(Object.entries(MAY_INCLUDE))('%s', (folder, allowed) => {
  const own = folder.replace('native/', '');
  const files = readdirSync(fromRoot(folder), { recursive: true }).filter((file) =>
    /\.(c|cc|h)$/.test(file),
  );
  const breaches = files.flatMap((file) =>
    [...readFileSync(fromRoot(folder, file), 'utf8').matchAll(/^#include "(.+)"/gm)]
      .filter(([, path]) => ![`${own}/`, ...allowed].some((prefix) => path.startsWith(prefix)))
      .map(([, path]) => `${file} includes ${path}`),
  );
  expect(files.length).toBeGreaterThan(0);
  expect(breaches).toEqual([]);
});
