import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

export const fromRoot = (...parts: string[]): string => resolve(ROOT, ...parts);

/** Leaves an unchanged file alone, so that it is not compiled again. */
export function writeIfChanged(path: string, content: string | Uint8Array): void {
  const target = fromRoot(path);
  if (!existsSync(target) || !readFileSync(target).equals(Buffer.from(content))) {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
  }
}
