// A hidden key exchange and a signature on the Kummer line kl2519.
import { kl2519 } from 'xline';

/** @param {string} label @param {Uint8Array | string | boolean} value */
function show(label, value) {
  const text = value instanceof Uint8Array ? value.toHex() : value;
  console.log(`  ${label.padEnd(22)}${text}`);
}

const { engine, kernel } = kl2519.backend;
console.log(`kl2519 on engine ${engine}, kernel ${kernel}`);

console.log('\nA key exchange in which both messages look like random bytes');
const alice = kl2519.elligator.keygen();
const bob = kl2519.elligator.keygen();
const { decode } = kl2519.elligator;
const aliceSecret = kl2519.getSharedSecret(alice.secretKey, decode(bob.representative));
const bobSecret = kl2519.getSharedSecret(bob.secretKey, decode(alice.representative));
show('Alice sends', alice.representative);
show('Bob sends', bob.representative);
show("Alice's secret", aliceSecret);
show("Bob's secret", bobSecret);
show('they agree', Buffer.compare(aliceSecret, bobSecret) === 0);

// A hidden key never signs, so this takes a new key.
console.log('\nA qDSA signature');
const { secretKey, publicKey } = kl2519.keygen();
const message = Buffer.from('Meet at noon');
const signature = kl2519.sign(message, secretKey);
show('public key', publicKey);
show('signature', signature.subarray(0, 32));
show('', signature.subarray(32));
show('"Meet at noon"', kl2519.verify(signature, message, publicKey));
show('"Meet at nine"', kl2519.verify(signature, Buffer.from('Meet at nine'), publicKey));
