// Packs the tarball once for all tests, in a folder outside the project.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'xline-install-'));
  const output = execFileSync('npm', ['pack', '--json', '--pack-destination', scratch], {
    cwd: join(import.meta.dirname, '../..'),
  });
  const [{ filename, files }] = JSON.parse(output);
  provide('scratch', scratch);
  provide('tarball', join(scratch, filename));
  provide(
    'packedPaths',
    files.map(({ path }) => path),
  );
  return () => rmSync(scratch, { recursive: true });
}
