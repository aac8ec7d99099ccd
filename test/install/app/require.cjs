const { x25519 } = require('xline');
const { kl2519 } = require('xline/kl2519');

import('./exercise.js').then(({ exercise }) => {
  console.log(JSON.stringify(exercise([x25519, kl2519])));
});
