//! DRANKULA, a rank-metric key encapsulation scheme, and the Gabidulin codes beneath it.
//!
//! **For research only. All three parameter sets are within or near practical reach of known
//! attacks**; each set's type gives the estimates.
//!
//! The trapdoor is Loidreau's, with the parameters of Al Abdouli et al. Their paper defines
//! encryption only: the transform into a KEM with implicit rejection is this project's own, and is
//! specified in `docs/drankula.md`. Valid ciphertexts never fail, and all three operations are
//! constant-time. Nothing here encrypts a caller's data, which a systematic key would leak.
//!
//! ```
//! # #[cfg(feature = "drankula-128")] {
//! use codekem_drankula::{Drankula128, Kem, rand_core::CryptoRng};
//!
//! fn exchange(rng: &mut impl CryptoRng) {
//!     let (public, secret) = Drankula128::generate(rng);
//!     let (ciphertext, sent) = public.encapsulate(rng);
//!     let Ok(received) = secret.decapsulate(&ciphertext);
//!     assert_eq!(sent, received);
//! }
//! # }
//! ```
//!
//! The [`gabidulin`] module stands alone, and needs no parameter set.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod gabidulin;
mod kem;
mod params;
mod public;
mod recurrence;
mod sample;
mod sets;
mod trapdoor;

#[doc(no_inline)]
pub use codekem_kem::*;
pub use params::Params;
pub use sets::*;
