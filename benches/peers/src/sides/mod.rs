//! The implementations.

mod hqc;
#[cfg(feature = "lib-q-hqc")]
mod lib_q;
mod mceliece;
mod ml_kem;
mod old_rng;
mod ours;
#[cfg(feature = "pqcrypto")]
mod pqcrypto;

use codekem::{Algorithm, Backend};

use crate::plan::YARDSTICK;
use crate::side::Side;

pub use self::ml_kem::ml_kem;

/// codekem on each back end, and then every peer that has `set`, or its sizes, in this build.
pub fn all(set: &str) -> Vec<Side> {
    let algorithm: Algorithm = set.parse().unwrap();
    let ours = Backend::available().map(|backend| Side::new(backend.name(), algorithm.on(backend)));
    let peers = [
        mceliece::pq_mceliece(set),
        #[cfg(feature = "pqcrypto")]
        pqcrypto::pqcrypto(set),
        mceliece::classic_mceliece_rust(set),
        #[cfg(feature = "lib-q-hqc")]
        lib_q::lib_q_hqc(set),
        hqc::hqcr(set),
        hqc::hqc_kem(set),
    ];
    ours.chain(peers.into_iter().flatten()).collect()
}

/// The side whose decapsulation is the yardstick, if this build has it.
pub fn yardstick() -> Option<Side> {
    let side = all("mceliece348864f").into_iter().find(|side| side.name == "pqcrypto")?;
    Some(Side { name: YARDSTICK, ..side })
}
