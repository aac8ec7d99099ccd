import { getCurve, x25519 } from 'xline';
import { exportKey, importKey } from 'xline/keys';
import { kl2519 } from 'xline/kl2519';

const { secretKey } = kl2519.keygen();
const pem: string = exportKey({ curve: x25519.name, secretKey }, 'pem');
const jwk: JsonWebKey = exportKey(importKey(pem), 'jwk');
crypto.subtle.importKey('pkcs8', exportKey(importKey(jwk), 'der'), 'X25519', false, []);
importKey({ kty: 'OKP', crv: 'X25519', x: jwk.x });
getCurve(importKey(pem).curve).getPublicKey(secretKey);

// @ts-expect-error: X25519 has no signatures.
x25519.sign(secretKey, secretKey);
