import { cpus } from 'node:os';

export const machine = () => `${cpus()[0].model}, Node ${process.versions.node}`;

/** @param {string | number} value */
const format = (value) => (typeof value === 'number' ? value.toFixed(value < 100 ? 1 : 0) : value);

/**
 * Prints a Markdown table, each row as soon as it is measured.
 * @param {Record<string, number>} widths the columns, by heading
 * @param {Iterable<(string | number)[]>} rows
 */
export function printTable(widths, rows) {
  const sizes = Object.values(widths);
  const print = (cells) =>
    console.log(`| ${cells.map((cell, i) => format(cell).padEnd(sizes[i])).join(' | ')} |`);
  print(Object.keys(widths));
  print(sizes.map((size) => '-'.repeat(size)));
  for (const row of rows) {
    print(row);
  }
}
