//! From a round-2 secret key to the layout of the `pc` sets.

use codekem_gf::Buffer;
use codekem_gf::ct::wiping_stack;
use codekem_kem::scheme::Parameters;
use codekem_kem::{Error, Part};

use crate::hash::hash;
use crate::keys::DIAGONAL_PIVOTS;
use crate::params::{CONFIRMED, Params, ROUND_2, Section};
use crate::set::Set;

/// The first byte hashed to fill the seed's place. The scheme itself never uses it.
const STAND_IN_SEED: u8 = 0xff;
/// More than the stack that hashing uses.
const STACK: usize = 4 * 1024;

/// Converts an encoded round-2 secret key into a key of `set`, a `pc` or `pcf` set of its size.
///
/// The public key's bytes stay the same, and each ciphertext gives the same secret, so peers need
/// not change. (At size 6960119, `pc` refuses the non-zero padding that round 2 ignores.) It needs
/// no round-2 feature.
///
/// Round 2 stores no seed, and **the new key's first 32 bytes do not regenerate it**. They are a
/// hash of the old key, so that software which does expand them gets no key that others know.
///
/// ```
/// # #[cfg(all(feature = "mceliece460896f-round2", feature = "mceliece460896pcf"))] {
/// use codekem_mceliece::{Kem, Mceliece460896fRound2, Mceliece460896pcf, secret_key_from_round2};
///
/// let (public, old) = Mceliece460896fRound2::generate(&mut codekem_testkit::FastRng(1));
/// let new = secret_key_from_round2(Mceliece460896pcf, old.as_bytes())?;
/// assert_eq!(new.public_key()?.as_bytes(), public.as_bytes());
/// # }
/// # Ok::<(), codekem_mceliece::Error>(())
/// ```
pub fn secret_key_from_round2<K: Set>(set: K, round2: &[u8]) -> Result<K::SecretKey, Error> {
    set.import_secret_key(&convert(set.resolve()?.0, round2)?)
}

fn convert(params: &Params, old: &[u8]) -> Result<Buffer<u8>, Error> {
    if !params.version.confirmation || params.version.secret_key != CONFIRMED.secret_key {
        let cause = "a round-2 key converts only to a `pc` or `pcf` set";
        return Err(Error::Unsupported { set: params.info.name, cause });
    }
    let len = params.size.len_of(ROUND_2.secret_key);
    let source = params.set_with_length(Part::SecretKey, len).unwrap_or("round-2");
    Params::new(source, params.size, ROUND_2, params.form)
        .check_length(Part::SecretKey, old.len())?;

    let mut new = Buffer::zeroed(params.info.secret_key_len);
    for &section in CONFIRMED.secret_key {
        let place = &mut new[params.locate(CONFIRMED.secret_key, section)];
        match section {
            Section::Seed => wiping_stack::<STACK, _>(|| hash(STAND_IN_SEED, &[old], place)),
            // The stored support is already in pivot order.
            Section::Pivots => place.copy_from_slice(&DIAGONAL_PIVOTS.to_le_bytes()),
            _ => place.copy_from_slice(&old[params.locate(ROUND_2.secret_key, section)]),
        }
    }
    Ok(new)
}
