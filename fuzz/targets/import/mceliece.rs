//! What Classic McEliece's import must do beyond what its sets declare, and its conversions.

use codekem::by_name::{PublicKey, SecretKey};
use codekem::mceliece::secret_key_from_round2;
use codekem::rootfind::{Finder, Gf};
use codekem::{Algorithm, Part};
use codekem_fuzz::{Cache, Input, family};
use codekem_testkit::goppa::{Model, hash, sections, sizes};

use crate::{damaged, explained, pair};

fn is_round_2(set: Algorithm) -> bool {
    !set.properties().checks_secret_keys
}

fn has_root<const P: u32>(coefficients: &[u16]) -> bool {
    let g = Vec::from_iter(coefficients.iter().chain(&[1]).map(|&c| Gf::<P>::truncate(c)));
    !Finder::default().roots(&g).unwrap().is_empty()
}

/// Whether g has no unused bit set and no root, which is all that can be asked of a round-2 key.
fn has_usable_polynomial(set: Algorithm, key: &[u8]) -> bool {
    let ([m, ..], [_, goppa, _]) = (sizes(set.name()), sections(set.name()));
    let g = Vec::from_iter(key[goppa].as_chunks().0.iter().map(|&c| u16::from_le_bytes(c)));
    g.iter().all(|c| c >> m == 0)
        && !if m == 12 { has_root::<0x1009>(&g) } else { has_root::<0x201b>(&g) }
}

/// Whether import was right in its verdict on a changed key.
pub fn judges_rightly(original: &SecretKey, key: &[u8], accepted: bool) -> bool {
    let (set, original) = (original.algorithm(), original.as_bytes());
    if is_round_2(set) {
        return accepted == has_usable_polynomial(set, key);
    }
    // Several settings of the network give one permutation. Nothing else may differ.
    let [_, _, network] = sections(set.name());
    let support = |key| Model::new(set.name(), key).alphas;
    !accepted
        || key[..network.start] == original[..network.start]
            && key[network.end..] == original[network.end..]
            && support(key) == support(original)
}

/// Whether a changed key has another g, which may have a square factor and then corrects too few errors.
pub fn has_another_polynomial(original: &SecretKey, key: &[u8]) -> bool {
    let [_, goppa, _] = sections(original.algorithm().name());
    key[goppa.clone()] != original.as_bytes()[goppa]
}

/// Blind damage seldom moves a pivot and keeps their number.
pub fn move_pivot(input: &mut Input, key: &mut [u8]) {
    // Nearly all of the first 32 columns are pivots, and nearly none of the rest.
    for bit in [input.below(32), 32 + input.below(32)] {
        key[32 + bit / 8] ^= 1 << (bit % 8);
    }
}

/// The round-2 set of the same size, with the quicker key generation.
fn round_2_twin(set: Algorithm) -> Algorithm {
    let twin = |other: &&Algorithm| is_round_2(**other) && sizes(other.name()) == sizes(set.name());
    *family("mceliece").iter().rfind(twin).unwrap()
}

/// A converted key has a hash in its seed's place, which must guard it as well as a seed does.
pub fn converted_key(input: &mut Input) {
    static PAIRS: Cache<Algorithm, (PublicKey, SecretKey)> = Cache::new();
    let current = Vec::from_iter(family("mceliece").iter().filter(|set| !is_round_2(**set)));
    let set = *input.pick(&current);
    let converted = PAIRS.get(set, || {
        let (public, old) = pair(round_2_twin(set));
        let secret = secret_key_from_round2(set, old.as_bytes()).unwrap();
        (set.public_key(public.as_bytes()).unwrap(), secret)
    });
    crate::raw::secret_key_of(input, converted);
}

/// Every current set of a size takes just the keys that round 2 takes, and keeps their parts.
pub fn round_2_key(input: &mut Input) {
    let (new, other) = (input.pick(family("mceliece")), input.pick(family("mceliece")));
    let twin = round_2_twin(new);
    let source = if input.below(4) == 3 { other } else { twin };
    let old = damaged(input, pair(source).1.as_bytes());
    let outcome = explained(secret_key_from_round2(new, &old));
    let fits = !is_round_2(new) && old.len() == twin.len_of(Part::SecretKey);
    assert_eq!(outcome.is_ok(), fits && has_usable_polynomial(twin, &old), "{new}");
    let Ok(key) = outcome else { return };

    let parts = sections(twin.name()).map(|section| &old[section]);
    assert!(sections(new.name()).map(|section| &key.as_bytes()[section]) == parts, "{new}");
    let ciphertext = vec![0; new.len_of(Part::Ciphertext)];
    let rejected = hash(0, &[parts[0], &ciphertext]);
    assert_eq!(key.decapsulate(&ciphertext).unwrap().as_bytes(), rejected, "{new}");
}
