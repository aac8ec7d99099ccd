// The generated parts of the docs. Each lies between <!-- figure:ID --> and <!-- /figure -->.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

export const ROOT = new URL('../../', import.meta.url);

const END = '<!-- /figure -->';

/** @param {string} id */
const startOf = (id) => `<!-- figure:${id} -->`;

/** The text with that block's content replaced. @param {string} text @param {string} id @param {string} content */
export function withBlock(text, id, content) {
  const [before, rest, ...repeats] = text.split(startOf(id));
  const end = rest?.indexOf(END) ?? -1;
  // Without this check, a lost end marker would cost all the prose up to the next block's end.
  if (end < 0 || repeats.length > 0 || rest.slice(0, end).includes('<!-- figure:')) {
    throw new Error(`${startOf(id)} must appear once, and be closed by ${END}`);
  }
  return `${before}${startOf(id)}\n\n${content}\n\n${rest.slice(end)}`;
}

/** Rewrites the block in the one page that has it. @param {string} id @param {string} content */
export function writeBlock(id, content) {
  const docs = readdirSync(new URL('docs', ROOT), { recursive: true });
  const pages = ['README.md', ...docs.map((file) => `docs/${file}`)]
    .filter((path) => path.endsWith('.md'))
    .map((path) => new URL(path, ROOT))
    .filter((page) => readFileSync(page, 'utf8').includes(startOf(id)));
  if (pages.length !== 1) {
    throw new Error(`${startOf(id)} must be in one page, but is in ${pages.length}`);
  }
  writeFileSync(pages[0], withBlock(readFileSync(pages[0], 'utf8'), id, content));
}
