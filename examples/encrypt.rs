//! Encrypts a message to a public key. The KEM carries a secret, HKDF-SHA-256 turns that into a key,
//! and ChaCha20-Poly1305 encrypts under it.
//!
//! `cargo run --release --example encrypt`
//!
//! Anyone who has the public key can do this, so the message does not prove who sent it, or when.

use std::error::Error;

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use codekem::zeroize::Zeroizing;
use codekem::{Ciphertext, Kem, PublicKey, SecretKey, SharedSecret};
use hkdf::Hkdf;
use sha2::Sha256;

type Set = codekem::mceliece::Mceliece6960119f;

/// Name your own application here, so that no other derives the same keys.
const PURPOSE: &[u8] = b"codekem encrypt example 1";

fn main() -> Result<(), Box<dyn Error>> {
    let (public, secret) = Set::generate_with_sys_rng()?;
    let sealed = seal(&public, b"Meet at noon")?;
    println!("{} bytes hold {:?}", sealed.len(), str::from_utf8(&open(&secret, &sealed)?)?);
    Ok(())
}

/// The KEM's ciphertext, then the encrypted message and its tag.
fn seal(public: &PublicKey<Set>, message: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (ciphertext, shared) = public.encapsulate_with_sys_rng()?;
    // Each key encrypts one message, so the nonce can be fixed.
    let body = cipher(&shared, &ciphertext).encrypt(&Nonce::default(), message);
    Ok([ciphertext.as_bytes(), &body.map_err(|_| "the message is too long")?].concat())
}

fn open(secret: &SecretKey<Set>, sealed: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (head, body) = sealed.split_at_checked(Set::CIPHERTEXT_LEN).ok_or("it is truncated")?;
    let ciphertext = Ciphertext::from_bytes(head)?;
    // A changed ciphertext gives an unrelated secret, which the tag then shows.
    let Ok(shared) = secret.decapsulate(&ciphertext);
    let message = cipher(&shared, &ciphertext).decrypt(&Nonce::default(), body);
    Ok(message.map_err(|_| "it was changed, or is for another key")?)
}

fn cipher(shared: &SharedSecret, ciphertext: &Ciphertext<Set>) -> ChaCha20Poly1305 {
    let mut key = Zeroizing::new([0; 32]);
    Hkdf::<Sha256>::new(None, shared.as_bytes())
        .expand_multi_info(&[PURPOSE, Set::NAME.as_bytes(), ciphertext.as_bytes()], &mut *key)
        .expect("the key is short");
    ChaCha20Poly1305::new((&*key).into())
}

#[test]
fn only_the_whole_message_opens_and_only_with_its_key() {
    let [(public, secret), (_, other)] = [1, 2].map(|seed| Set::from_seed(&[seed; 32]).unwrap());
    let sealed = seal(&public, b"hello").unwrap();
    assert_eq!(open(&secret, &sealed).unwrap(), b"hello");
    assert_ne!(seal(&public, b"hello").unwrap(), sealed);
    assert!(open(&other, &sealed).is_err());
    for at in 0..sealed.len() {
        let mut changed = sealed.clone();
        changed[at] ^= 0x80;
        assert!(open(&secret, &changed).is_err() && open(&secret, &sealed[..at]).is_err(), "{at}");
    }
}
