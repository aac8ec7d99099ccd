// Why a key was refused. No message quotes the input, which may be secret.
import { XlineError } from '../errors.ts';

export const malformed = (format: string, cause: string): XlineError =>
  new XlineError('INVALID_ARGUMENT', `this ${format} is malformed: ${cause}`);

/** Input that is sound, but is not an elliptic-curve key in a form that xline reads. */
export function unreadable(what: string, advice: string): XlineError {
  return new XlineError('INVALID_ARGUMENT', `this is ${what}: ${advice}`);
}

export const notElliptic = (what: string): XlineError =>
  unreadable(what, 'xline reads only elliptic-curve keys');

export const encrypted = (command: string): XlineError =>
  unreadable('an encrypted key', `decrypt it first, with \`${command}\``);

export const encryptedForOpenssl = (): XlineError => encrypted('openssl pkey -in FILE');

export const certificate = (): XlineError =>
  unreadable(
    'a certificate or a request for one, not a key',
    'take its key out with `openssl x509 -pubkey -noout -in FILE`, or with `openssl req` likewise',
  );

export const severalKeys = (count: number): XlineError =>
  unreadable(`a file of ${count} keys`, 'pass one key at a time');

/** A key may be written twice in one form, as its secret and its public half. More are not read. */
export function atMostTwo<T>(found: T[]): T[] {
  if (found.length > 2) {
    throw severalKeys(found.length);
  }
  return found;
}

export const unknownCurve = (name: string): XlineError =>
  new XlineError('UNKNOWN_CURVE', `this is a key on ${name}, which xline does not have`);

const LARGEST_INPUT = 64 * 1024;

export function checkSize(length: number): void {
  if (length > LARGEST_INPUT) {
    throw unreadable('too large to be a key', 'the limit is 64 KiB');
  }
}
