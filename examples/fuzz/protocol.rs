//! Fuzzes a protocol that is built on codekem. Random bytes are never a valid ciphertext, so
//! `NearValid` makes real ones, intact or slightly damaged.
//!
//! ```sh
//! cargo install --locked cargo-fuzz
//! cargo fuzz run --fuzz-dir examples/fuzz -O --sanitizer none protocol -- -runs=10000
//! ```
#![no_main]

use std::sync::LazyLock;

use codekem::arbitrary::{Damage, NearValid};
use codekem::mceliece::Mceliece348864f as Set;
use codekem::{Ciphertext, Kem, PublicKey, SecretKey, SharedSecret};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

/// The protocol under test: a client sends a ciphertext, and then proves that it knows the secret.
fn accept(secret: &SecretKey<Set>, hello: &[u8]) -> Option<SharedSecret> {
    let (ciphertext, tag) = hello.split_at_checked(Set::CIPHERTEXT_LEN)?;
    let Ok(shared) = secret.decapsulate(&Ciphertext::from_bytes(ciphertext).ok()?);
    proof(&shared).verify_slice(tag).is_ok().then_some(shared)
}

fn proof(shared: &SharedSecret) -> Hmac<Sha256> {
    Hmac::new_from_slice(shared.as_bytes()).expect("any length will do").chain_update("hello")
}

/// Key generation is slow, and a fixed seed lets a failure be replayed.
static KEYS: LazyLock<(PublicKey<Set>, SecretKey<Set>)> =
    LazyLock::new(|| Set::from_seed(&[0; 32]).expect("the seed has 32 bytes"));

libfuzzer_sys::fuzz_target!(|case: (NearValid, Damage)| {
    let ((public, secret), (recipe, damage)) = (&*KEYS, case);
    let mut honest = Vec::new();
    let sample = recipe.sample(|rng| {
        let (ciphertext, sent) = public.encapsulate(rng);
        honest = [ciphertext.as_bytes(), &proof(&sent).finalize().into_bytes()].concat();
        (ciphertext, sent)
    });
    let mut hello = [&sample.ciphertext, &honest[Set::CIPHERTEXT_LEN..]].concat();
    damage.apply(&mut hello);

    // The server must take the honest message and no other, and never panic.
    assert_eq!(accept(secret, &hello), (hello == honest).then_some(sample.sent));
});
