//! From a round-2 secret key to the current layout.

use codekem_gf::Buffer;
use codekem_gf::ct::wiping_stack;
use codekem_kem::scheme::{Description, secret_key_from};
use codekem_kem::{Error, Part, SecretKey, Set};

use crate::hash::stand_in_seed;
use crate::params::{DIAGONAL_PIVOTS, HASH_LEN, Params, ROUND_2, Section};
use crate::stack;

/// Converts an encoded round-2 secret key into a key of `set`, a current set of its size.
///
/// The public key's bytes stay the same. In a `pc` or `pcf` set, each ciphertext also gives the same
/// secret, so peers need not change. (At size 6960119, `pc` refuses the non-zero padding that round
/// 2 ignores.) A plain or `f` set has shorter ciphertexts, so peers must move to it too. This needs
/// no round-2 feature.
///
/// Round 2 stores no seed, so **most damage to the old key goes unnoticed**: follow this with
/// `check_pair`. And **the new key's first 32 bytes do not regenerate it**. They are a hash of the
/// old key, against which import checks the rest from then on.
///
/// ```
/// # #[cfg(all(feature = "std", feature = "mceliece460896f-round2", feature = "mceliece460896pcf"))] {
/// use codekem_mceliece::{Kem, Mceliece460896fRound2, Mceliece460896pcf, secret_key_from_round2};
///
/// let (public, old) = Mceliece460896fRound2::generate_with_sys_rng()?;
/// let new = secret_key_from_round2(Mceliece460896pcf, old.as_bytes())?;
/// assert_eq!(new.public_key()?.as_bytes(), public.as_bytes());
/// # }
/// # Ok::<(), codekem_mceliece::Error>(())
/// ```
pub fn secret_key_from_round2<K: Set>(set: K, round2: &[u8]) -> Result<SecretKey<K>, Error> {
    secret_key_from(set, &convert(set.row().description, round2)?)
}

fn convert(set: &Description, old: &[u8]) -> Result<Buffer<u8>, Error> {
    let params = Params::of(set)?;
    if !params.version.stores_seed() {
        let cause = "a round-2 key converts only to a set of the current layout";
        return Err(Error::Unsupported { set: params.info.name, cause });
    }
    let source = set.set_with_length(Part::SecretKey, params.size.len_of(ROUND_2.secret_key));
    let info = source.expect("every size has a round-2 set");
    Description { info, ..*set }.check_length(Part::SecretKey, old.len())?;

    let place = |section| params.locate(params.version.secret_key, section);
    let mut new = Buffer::zeroed(params.info.secret_key_len);
    for &section in ROUND_2.secret_key {
        new[place(section)].copy_from_slice(&old[params.locate(ROUND_2.secret_key, section)]);
    }
    // The stored support is already in pivot order.
    new[place(Section::Pivots)].copy_from_slice(&DIAGONAL_PIVOTS.to_le_bytes());
    wiping_stack::<{ stack::HASH }, _>(|| {
        let mut seed = [0; HASH_LEN];
        stand_in_seed(params, &new, &mut seed);
        new[place(Section::Seed)].copy_from_slice(&seed);
    });
    Ok(new)
}
