// The sweep's raw times: one file for each place and curve, so that parts can run apart.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const FOLDER = new URL('../../.cache/sweep/', import.meta.url);

/**
 * @typedef {object} Result
 * @property {string} place
 * @property {string} curve
 * @property {string} hardware
 * @property {Record<string, number>} times microseconds per item, by case
 * @property {Record<string, number>} sodium microseconds for the long message, in the same run
 */

/** @param {Result} result */
export function save(result) {
  mkdirSync(FOLDER, { recursive: true });
  const file = new URL(`${result.place}-${result.curve}.json`, FOLDER);
  writeFileSync(file, `${JSON.stringify(result, null, 2)}\n`);
}

/** @returns {Result[]} */
export const savedResults = () =>
  (existsSync(FOLDER) ? readdirSync(FOLDER) : []).map((file) =>
    JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8')),
  );
