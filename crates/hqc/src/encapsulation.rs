//! Encapsulation, which decapsulation repeats.

use codekem_gf::Simd;
use codekem_gf::ct::declassify;
use codekem_kem::Error;
use codekem_kem::scheme::Random;

use crate::code::MAX_MESSAGE;
use crate::key_generation::{EncapsulationKey, join};
use crate::params::{Params, SALT_LEN};
use crate::version::{MAX_SEED, Transform};
use crate::{hash, pke};

/// Writes a ciphertext and its secret. `u` and `v` are elements that are zero.
pub(crate) fn encapsulate<S: Simd>(
    s: S,
    params: &Params,
    key: &EncapsulationKey<'_>,
    random: &mut Random<'_>,
    [u, v]: [&mut [u8]; 2],
    ciphertext: &mut [u8],
    shared: &mut [u8],
) -> Result<(), Error> {
    let (message, salt) = (&mut [0; MAX_MESSAGE][..params.message_len()], &mut [0; SALT_LEN]);
    random(message)?;
    random(salt)?;
    let accepted = encrypt(s, params, key, message, salt, [u, v]);
    join(&[&u[..params.size.encoded_len()], &v[..params.size.code.word_len()], salt], ciphertext);
    // The ciphertext is the scheme's public output.
    declassify(ciphertext);
    match accepted {
        Some(secret) => shared.copy_from_slice(&secret),
        None => hash_with_ciphertext(message, ciphertext, shared),
    }
    Ok(())
}

/// Encrypts with the θ that the message, the salt and the key give. In a version whose G also gives
/// the shared secret, returns that.
pub(crate) fn encrypt<S: Simd>(
    s: S,
    params: &Params,
    key: &EncapsulationKey<'_>,
    message: &[u8],
    salt: &[u8],
    ciphertext: [&mut [u8]; 2],
) -> Option<[u8; 32]> {
    let theta = &mut [0; MAX_SEED][..params.version.seed_len];
    let shared = match params.version.transform {
        Transform::DigestOfKey => {
            let both = hash::g(&[&key.digest, message, salt]);
            theta.copy_from_slice(&both[32..]);
            both.first_chunk().copied()
        }
        Transform::WholeKey => {
            hash::g_2023(&[message, key.encoding[0], key.encoding[1], salt], theta);
            None
        }
    };
    pke::encrypt(s, params, key.elements, message, theta, ciphertext);
    shared
}

/// K(message ‖ u ‖ v): the shared secret in a version whose G does not give it.
pub(crate) fn hash_with_ciphertext(message: &[u8], ciphertext: &[u8], shared: &mut [u8]) {
    hash::k_2023(&[message, &ciphertext[..ciphertext.len() - SALT_LEN]], shared);
}
