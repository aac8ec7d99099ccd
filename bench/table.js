// How a suite hands over its results.
import { machine } from './machine.js';

/**
 * @typedef {object} Table
 * @property {string[]} columns
 * @property {(string | number)[][]} rows
 */

/**
 * A table that has a place in the docs.
 * @typedef {Table & { id: string, caption: string, hardware: string }} Figure
 */

/** @param {string | number} value */
const format = (value) => (typeof value === 'number' ? value.toFixed(value < 100 ? 1 : 0) : value);

/** A cell such as "45.0 (0.75)", or a dash. @param {number | undefined} value @param {number} baseline */
export const withRatio = (value, baseline) =>
  value ? `${format(value)} (${(value / baseline).toFixed(2)})` : '–';

/** @param {Table} table */
export function markdownTable({ columns, rows }) {
  const texts = rows.map((row) => row.map(format));
  const widths = columns.map((heading, i) =>
    Math.max(3, heading.length, ...texts.map((row) => row[i].length)),
  );
  const rule = widths.map((width) => '-'.repeat(width));
  return [columns, rule, ...texts]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`)
    .join('\n');
}

/**
 * Prints a table. Under `report`, it also goes to the block of the docs that has its id.
 * @param {Table & { id: string, caption: string, hardware?: string }} figure
 */
export function publishTable({ hardware = machine(), ...figure }) {
  console.log(`${figure.caption} On ${hardware}.\n\n${markdownTable(figure)}\n`);
  process.send?.({ ...figure, hardware });
}
