//! The parameter sets to check, and shares of them for when time is short.

use codekem::by_name::Families;
use codekem::{Algorithm, Part};
use codekem_kem::named::Catalog;

/// The sets of each family in the facade's table.
fn families() -> impl Iterator<Item = Vec<Algorithm>> {
    Families::FAMILIES.iter().map(|listing| {
        let (known, enabled) = (listing.family.known, listing.family.enabled);
        let complete = !known.is_empty() && enabled.len() == known.len();
        assert!(complete, "this build lacks sets of {}", listing.name);
        enabled.iter().copied().map(Algorithm::new).collect()
    })
}

pub fn size(set: Algorithm) -> usize {
    set.len_of(Part::PublicKey)
}

pub fn all() -> Vec<Algorithm> {
    families().flatten().collect()
}

/// One set for each size of each family. Where a size has several variants, they take turns.
pub fn each_size() -> Vec<Algorithm> {
    let mut share = Vec::new();
    for mut family in families() {
        family.sort_by_key(|&set| size(set));
        for (turn, variants) in family.chunk_by(|&a, &b| size(a) == size(b)).enumerate() {
            // The first, and then from the last backwards, so that the earliest turns differ most.
            share.push(variants[turn.next_multiple_of(variants.len()) - turn]);
        }
    }
    share
}

/// Of the sets that declare the same properties, the last of the smallest.
pub fn each_kind() -> Vec<Algorithm> {
    let all = all();
    let smallest_like = |model: Algorithm| {
        let alike = all.iter().rev().filter(|set| set.properties() == model.properties());
        alike.copied().min_by_key(|&set| size(set))
    };
    all.iter().copied().filter(|&set| smallest_like(set) == Some(set)).collect()
}
