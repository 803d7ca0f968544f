//! The sets that the tests and benchmarks of every scheme run on.
#![allow(dead_code, reason = "each test and benchmark uses some")]

use codekem::{Algorithm, Backend, Part};

/// Every enabled set, research ones included.
pub fn sets() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().chain(codekem::research::ALL).copied()
}

/// Every enabled set on every back end that can run here.
pub fn sets_on_backends() -> impl Iterator<Item = Algorithm> {
    sets().flat_map(|set| Backend::available().map(move |backend| set.on(backend)))
}

/// The enabled sets of one scheme, for that scheme's own tests.
pub fn family(name: &'static str) -> impl Iterator<Item = Algorithm> + Clone {
    Algorithm::ALL.iter().copied().filter(move |set| set.properties().family == name)
}

/// One set for each size of each family, from the smallest up, for what is too slow to do for all.
///
/// Of a size's variants it is the last with the shortest ciphertext: for Classic McEliece, `f`.
pub fn sizes_by_family() -> Vec<Vec<Algorithm>> {
    let all = Vec::from_iter(sets());
    let families = all.chunk_by(|a, b| a.properties().family == b.properties().family);
    let thinned = |family: &[Algorithm]| {
        let mut sizes = Vec::from_iter(family.iter().rev().copied());
        sizes.sort_by_key(|set| (set.len_of(Part::PublicKey), set.len_of(Part::Ciphertext)));
        sizes.dedup_by_key(|set| set.len_of(Part::PublicKey));
        sizes
    };
    families.map(thinned).collect()
}

/// Whether it is one of [`sizes_by_family`].
pub fn stands_for_its_size(set: Algorithm) -> bool {
    sizes_by_family().concat().contains(&set)
}
