//! Import of keys and ciphertexts, in every form that the library reads.
//!
//! A case takes a real encoding, and damages it. An intact one must be accepted, and whatever is
//! accepted must work. A refusal must have a short message of one line, which repeats no secret.
#![no_main]

mod files;
mod mceliece;
mod raw;
mod typed;

use std::fmt::Display;

use codekem::by_name::{PublicKey, SecretKey};
use codekem::{Algorithm, Backend, arbitrary::Damage, research};
use codekem_fuzz::{Cache, Input};
use codekem_testkit::FastRng;

fn pair(set: Algorithm) -> &'static (PublicKey, SecretKey) {
    static PAIRS: Cache<Algorithm, (PublicKey, SecretKey)> = Cache::new();
    PAIRS.get(set, || set.on(Backend::best()).generate(&mut FastRng(1)))
}

fn damaged(input: &mut Input, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    input.any::<Damage>().apply(&mut bytes);
    bytes
}

/// Passes an outcome on, having checked the message of a refusal.
fn explained<T, E: Display>(outcome: Result<T, E>) -> Result<T, E> {
    if let Err(error) = &outcome {
        let message = error.to_string();
        assert!((1..1500).contains(&message.len()), "{} bytes: {message:.200}", message.len());
        assert!(!message.contains(char::is_control), "{message:?}");
    }
    outcome
}

fn name(input: &mut Input) {
    let set = input.set();
    let name = String::from_utf8_lossy(&damaged(input, set.name().as_bytes())).into_owned();
    for (found, sets) in
        [(name.parse(), Algorithm::ALL), (research::algorithm(&name), research::ALL)]
    {
        let expected = sets.iter().find(|set| set.name() == name.to_ascii_lowercase());
        assert_eq!(explained(found).ok().as_ref(), expected);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &mut Input::new(bytes);
    match input.below(18) {
        // Public keys have up to 1.4 MB.
        0..4 if input.rarely(16) => raw::public_key(input),
        4 if input.rarely(64) => files::public_key(input),
        0..4 => raw::secret_key(input),
        4 => mceliece::converted_key(input),
        5..7 => raw::ciphertext(input),
        7 => mceliece::round_2_key(input),
        8..11 => files::secret_key(input),
        11..13 => files::stored(input),
        13..15 => files::unstructured(input),
        15..17 => typed::any(input),
        _ => name(input),
    }
});
