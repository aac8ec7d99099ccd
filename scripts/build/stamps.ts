// Records what each step was last built from, so that set-up can skip what is fresh.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, writeIfChanged } from './files.ts';

export interface Product {
  name: string;
  /** The files and folders that it is made from. */
  inputs: string[];
  /** The files that must exist. */
  outputs: string[];
}

function sourcesIn(path: string): string[] {
  if (!existsSync(fromRoot(path))) {
    return [];
  }
  if (statSync(fromRoot(path)).isFile()) {
    return [path];
  }
  return readdirSync(fromRoot(path))
    .filter((name) => name !== 'generated')
    .sort()
    .flatMap((name) => sourcesIn(join(path, name)));
}

/** Contents, not times: a checkout or a copy changes every time stamp. */
function digestOf({ inputs }: Product): string {
  const hash = createHash('sha256').update(process.env.XLINE_CURVES ?? '');
  for (const path of inputs.flatMap(sourcesIn)) {
    hash.update(`\0${path}\0`).update(readFileSync(fromRoot(path)));
  }
  return hash.digest('hex');
}

const stampOf = ({ name }: Product): string => fromRoot('.cache/stamps', name);

export const isFresh = (product: Product): boolean =>
  [stampOf(product), ...product.outputs].every((path) => existsSync(fromRoot(path))) &&
  readFileSync(stampOf(product), 'utf8') === digestOf(product);

/** A build that fails, or whose inputs change while it runs, is not fresh afterwards. */
export async function stamped(product: Product, build: () => Promise<void>): Promise<void> {
  const digest = digestOf(product);
  rmSync(stampOf(product), { force: true });
  await build();
  writeIfChanged(stampOf(product), digest);
}
