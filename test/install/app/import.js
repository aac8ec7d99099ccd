import { x25519 } from 'xline';
import { kl2519 } from 'xline/kl2519';
import { exercise } from './exercise.js';

console.log(JSON.stringify(exercise([x25519, kl2519])));
