//! The scheme's uses of SHAKE256 and AES.

use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

use crate::params::{Expander, Params, ROUND_2, Section};

/// The byte that starts a hash's input. A rejected ciphertext's session key starts with zero.
pub(crate) const SESSION_KEY: u8 = 1;
pub(crate) const CONFIRMATION: u8 = 2;
const EXPANSION: u8 = 64;
/// The scheme itself never uses this one.
const STAND_IN_SEED: u8 = 0xff;

/// SHAKE256(`domain` ‖ `parts`).
#[inline(always)]
fn shake(domain: u8, parts: &[&[u8]]) -> Shake256Reader {
    let mut shake = Shake256::default();
    shake.update(&[domain]);
    parts.iter().for_each(|part| shake.update(part));
    shake.finalize_xof()
}

/// Fills `output` with SHAKE256(`domain` ‖ `parts`).
pub(crate) fn hash(domain: u8, parts: &[&[u8]], output: &mut [u8]) {
    shake(domain, parts).read(output);
}

/// The expansion of a seed since round 3.
pub(crate) fn expansion(seed: &[u8]) -> Shake256Reader {
    shake(EXPANSION, &[seed])
}

/// Fills `output` with the expansion of a seed in any round.
pub(crate) fn expand(expander: Expander, seed: &[u8], output: &mut [u8]) {
    match expander {
        Expander::Shake => hash(EXPANSION, &[seed], output),
        Expander::Aes => expand_with_aes(seed, output),
    }
}

/// Writes what a `key` that was converted from round 2 holds in its seed's place: a hash of the
/// round-2 key.
pub(crate) fn stand_in_seed(params: &Params, key: &[u8], output: &mut [u8]) {
    let sections: &[Section; 3] = const { ROUND_2.secret_key.first_chunk().unwrap() };
    hash(STAND_IN_SEED, &sections.map(|section| params.section(key, section)), output);
}

#[cfg(feature = "aes-ctr")]
fn expand_with_aes(seed: &[u8], output: &mut [u8]) {
    use ctr::cipher::{KeyIvInit, StreamCipher};

    let cipher = ctr::Ctr128BE::<aes::Aes256>::new_from_slices(seed, &[0; 16]);
    cipher.expect("a seed is as long as a key").write_keystream(output);
}

#[cfg(not(feature = "aes-ctr"))]
fn expand_with_aes(_: &[u8], _: &mut [u8]) {
    unreachable!("every round-2 set enables `aes-ctr`");
}
