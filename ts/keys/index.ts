// The entry point `xline/keys`: key files in and out.
export { type ExportableKey, exportKey, type KeyFormat } from './export.ts';
export { type ImportedKey, importKey, type KeyInput } from './import.ts';
export type { Jwk } from './jwk.ts';
