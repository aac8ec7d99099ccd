import { kl2519 } from 'xline/kl2519';
import { x25519 } from 'xline/x25519';
import { exercise } from './exercise.js';

export default {
  async test() {
    await x25519.batch.keygenAsync(500);
    console.log(JSON.stringify(exercise([x25519, kl2519])));
  },
};
