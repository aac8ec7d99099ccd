// A Noise XX handshake through noise-handshake, with xline as its curve.

import Noise from 'noise-handshake';
import Cipher from 'noise-handshake/cipher.js';
import { kl2519, x25519 } from 'xline';

/**
 * An xline curve in the shape that noise-handshake takes.
 * @param {import('xline').Curve & import('xline').Exchange} curve
 * @param {string} name Its part of the protocol's name, which both sides hash.
 */
function noiseCurve(curve, name) {
  return {
    ALG: name,
    DHLEN: curve.lengths.sharedSecret,
    PKLEN: curve.lengths.publicKey,
    SKLEN: curve.lengths.secretKey,
    generateKeyPair: (secretKey) =>
      secretKey ? { secretKey, publicKey: curve.getPublicKey(secretKey) } : curve.keygen(),
    dh: (publicKey, { secretKey }) => curve.getSharedSecret(secretKey, publicKey),
  };
}

/** With no curve, a side uses noise-handshake's own, which is libsodium's X25519. */
function converse(title, initiatorCurve, responderCurve) {
  const initiator = new Noise('XX', true, null, { curve: initiatorCurve });
  const responder = new Noise('XX', false, null, { curve: responderCurve });
  const prologue = Buffer.from('xline example');
  initiator.initialise(prologue);
  responder.initialise(prologue);
  console.log(`${initiator.protocol}: ${title}`);

  for (const [tokens, sender, receiver] of [
    ['-> e', initiator, responder],
    ['<- e, ee, s, es', responder, initiator],
    ['-> s, se', initiator, responder],
  ]) {
    const message = sender.send();
    console.log(`  ${tokens.padEnd(18)}${message.length} bytes`);
    receiver.recv(message);
  }

  const sealed = new Cipher(initiator.tx).encrypt(Buffer.from('Hello over Noise'));
  console.log(`  the responder reads "${new Cipher(responder.rx).decrypt(sealed)}"\n`);
}

converse('xline talks to libsodium', noiseCurve(x25519, '25519'), undefined);
converse('xline on both sides', noiseCurve(kl2519, 'kl2519'), noiseCurve(kl2519, 'kl2519'));
