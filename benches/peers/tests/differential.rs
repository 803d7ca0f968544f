//! codekem against the peers, on every set that one of them has.

use codekem::{Algorithm, Backend};
use codekem_peers::{differential, on_large_stack, sides};

#[test]
fn every_side_opens_the_others_ciphertexts() {
    on_large_stack(|| {
        // No peer has size 348864 with confirmation.
        for set in
            Algorithm::ALL.iter().map(|set| set.name()).filter(|set| !set.contains("348864pc"))
        {
            let sides = sides::all(set);
            assert!(sides.len() > Backend::available().count(), "no peer has {set}");
            differential::check(set, &sides);
        }
    });
}
