//! codekem against the peers, on every set that one of them has.

use codekem::{Algorithm, Backend};
use codekem_peers::{differential, on_large_stack, sides};

fn check(family: &'static str) {
    on_large_stack(move || {
        // No peer has size 348864 with confirmation.
        let sets: Vec<_> = (Algorithm::ALL.iter())
            .filter(|set| set.properties().family == family && !set.name().contains("348864pc"))
            .collect();
        assert!(!sets.is_empty());
        for set in sets {
            let sides = sides::all(set.name());
            assert!(sides.len() > Backend::available().count(), "no peer has {set}");
            differential::check(set.name(), &sides);
        }
    });
}

#[test]
fn mceliece_agrees_with_every_peer() {
    check("mceliece");
}

#[test]
fn hqc_agrees_with_the_peers_of_its_version_and_no_others() {
    check("hqc");
}
