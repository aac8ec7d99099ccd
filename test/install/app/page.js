import { kl2519, XlineError, x25519 } from 'xline';
import { exercise } from './exercise.js';

const describe = (error) => ({
  code: error instanceof XlineError && error.code,
  message: error.message,
});

async function report() {
  const batch = await x25519.batch.keygenAsync(3).then(({ length }) => length, describe);
  try {
    return { batch, single: exercise([x25519, kl2519]) };
  } catch (error) {
    return { batch, single: describe(error) };
  }
}

globalThis.report = report();
