// Uses each curve with fixed keys and with fresh ones, and returns what it saw. It runs anywhere.

function exerciseCurve(curve) {
  const fixedKey = (step) => new Uint8Array(curve.lengths.secretKey).map((_, i) => i * step);
  const [own, peer] = [fixedKey(3), fixedKey(11)];
  const publicKey = curve.getPublicKey(own);
  const fresh = curve.keygen();
  const seen = { publicKey: publicKey.toHex() };
  if (curve.getSharedSecret) {
    seen.secret = curve.getSharedSecret(peer, publicKey).toHex();
    seen.agrees =
      curve.getSharedSecret(own, fresh.publicKey).toHex() ===
      curve.getSharedSecret(fresh.secretKey, publicKey).toHex();
  }
  if (curve.sign) {
    const signature = curve.sign(peer, own);
    seen.signature = signature.toHex();
    seen.verdicts = [peer, own].map((message) => curve.verify(signature, message, publicKey));
  }
  if (curve.elligator) {
    const representative = new Uint8Array(curve.lengths.representative).fill(77);
    seen.decoded = curve.elligator.decode(representative).toHex();
  }
  return seen;
}

export const exercise = (curves) => ({
  engines: curves.map((curve) => curve.backend.engine),
  results: Object.fromEntries(curves.map((curve) => [curve.name, exerciseCurve(curve)])),
});
