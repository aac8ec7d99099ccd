// Uses each curve with fixed keys and with fresh ones, and returns what it saw. It runs anywhere.

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

function exerciseCurve(curve) {
  const fixedKey = (step) => new Uint8Array(curve.lengths.secretKey).map((_, i) => i * step);
  const [own, peer] = [fixedKey(3), fixedKey(11)];
  const publicKey = curve.getPublicKey(own);
  const fresh = curve.keygen();
  const seen = { publicKey: toHex(publicKey) };
  if (curve.getSharedSecret) {
    seen.secret = toHex(curve.getSharedSecret(peer, publicKey));
    seen.agrees =
      toHex(curve.getSharedSecret(own, fresh.publicKey)) ===
      toHex(curve.getSharedSecret(fresh.secretKey, publicKey));
  }
  if (curve.sign) {
    const signature = curve.sign(peer, own);
    seen.signature = toHex(signature);
    seen.verdicts = [peer, own].map((message) => curve.verify(signature, message, publicKey));
  }
  if (curve.elligator) {
    const representative = new Uint8Array(curve.lengths.representative).fill(77);
    seen.decoded = toHex(curve.elligator.decode(representative));
  }
  return seen;
}

export const exercise = (curves) => ({
  engines: curves.map((curve) => curve.backend.engine),
  results: Object.fromEntries(curves.map((curve) => [curve.name, exerciseCurve(curve)])),
});
