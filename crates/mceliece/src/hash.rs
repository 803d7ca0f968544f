//! The scheme's uses of SHAKE256 and AES.

use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// The byte that starts a hash's input. A rejected ciphertext's session key starts with zero.
pub(crate) const SESSION_KEY: u8 = 1;
pub(crate) const CONFIRMATION: u8 = 2;
const EXPANSION: u8 = 64;

/// Fills `output` with SHAKE256(`domain` ‖ `parts`).
pub(crate) fn hash(domain: u8, parts: &[&[u8]], output: &mut [u8]) {
    let mut shake = Shake256::default();
    shake.update(&[domain]);
    parts.iter().for_each(|part| shake.update(part));
    shake.finalize_xof().read(output);
}

pub(crate) fn expand_with_shake(seed: &[u8], output: &mut [u8]) {
    hash(EXPANSION, &[seed], output);
}

#[cfg(feature = "aes-ctr")]
pub(crate) fn expand_with_aes(seed: &[u8], output: &mut [u8]) {
    use ctr::cipher::{KeyIvInit, StreamCipher};

    let cipher = ctr::Ctr128BE::<aes::Aes256>::new_from_slices(seed, &[0; 16]);
    cipher.expect("a seed is as long as a key").write_keystream(output);
}

#[cfg(not(feature = "aes-ctr"))]
pub(crate) fn expand_with_aes(_: &[u8], _: &mut [u8]) {
    unreachable!("every round-2 set enables `aes-ctr`");
}
