//! X25519 and Ed25519 from the dalek crates, with the argument order of xline.
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use wasm_bindgen::prelude::*;
use x25519_dalek::{PublicKey, StaticSecret};

fn key(bytes: &[u8]) -> Result<[u8; 32], JsError> {
    bytes
        .try_into()
        .map_err(|_| JsError::new("a key must be 32 bytes"))
}

#[wasm_bindgen(js_name = x25519PublicKey)]
pub fn x25519_public_key(secret_key: &[u8]) -> Result<Vec<u8>, JsError> {
    let secret = StaticSecret::from(key(secret_key)?);
    Ok(PublicKey::from(&secret).as_bytes().to_vec())
}

/// `undefined` when the public key has small order.
#[wasm_bindgen(js_name = x25519SharedSecret)]
pub fn x25519_shared_secret(
    secret_key: &[u8],
    public_key: &[u8],
) -> Result<Option<Vec<u8>>, JsError> {
    let secret = StaticSecret::from(key(secret_key)?);
    let shared = secret.diffie_hellman(&PublicKey::from(key(public_key)?));
    Ok(shared
        .was_contributory()
        .then(|| shared.as_bytes().to_vec()))
}

/// An Ed25519 secret key with its public key, which dalek needs in order to sign.
#[wasm_bindgen]
pub struct Ed25519Signer(SigningKey);

#[wasm_bindgen]
impl Ed25519Signer {
    #[wasm_bindgen(constructor)]
    pub fn new(secret_key: &[u8]) -> Result<Ed25519Signer, JsError> {
        Ok(Self(SigningKey::from_bytes(&key(secret_key)?)))
    }

    #[wasm_bindgen(js_name = publicKey)]
    pub fn public_key(&self) -> Vec<u8> {
        self.0.verifying_key().as_bytes().to_vec()
    }

    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.0.sign(message).to_bytes().to_vec()
    }
}

#[wasm_bindgen(js_name = ed25519Verify)]
pub fn ed25519_verify(signature: &[u8], message: &[u8], public_key: &[u8]) -> bool {
    match (
        Signature::from_slice(signature),
        VerifyingKey::try_from(public_key),
    ) {
        (Ok(signature), Ok(key)) => key.verify_strict(message, &signature).is_ok(),
        _ => false,
    }
}
