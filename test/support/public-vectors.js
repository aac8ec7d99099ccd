// Other people's test files stay outside the project, in the folder that XLINE_PUBLIC_VECTORS names.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.env.XLINE_PUBLIC_VECTORS;

export const lacksPublicVectors = !folder;

export const readPublicVectors = (name) => readFileSync(join(folder, name), 'utf8');
