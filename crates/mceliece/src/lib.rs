//! Classic McEliece: the 2022 specification, its plaintext-confirmation (round 3) sets, and round 2.
//!
//! Each parameter set is a marker type that implements [`Kem`], behind a feature of its name.
//!
//! ```
//! # #[cfg(all(feature = "alloc", feature = "mceliece348864f"))] {
//! use codekem_mceliece::{Kem, Mceliece348864f};
//! # let mut rng = codekem_testkit::FastRng(1);
//!
//! let (public, secret) = Mceliece348864f::generate(&mut rng);
//! let (ciphertext, sent) = public.encapsulate(&mut rng);
//! let Ok(received) = secret.decapsulate(&ciphertext);
//! assert_eq!(sent, received);
//! # }
//! ```
//!
//! # Security
//!
//! Structural attacks published in 2026 put every size below its designers' target by some
//! estimates, though only toy keys have been recovered. Use this scheme where it is already
//! deployed, or in a hybrid. For a new design that needs one post-quantum KEM, pick ML-KEM.
#![no_std]
#![forbid(unsafe_code)]
// Without the heap there are no keys, and much of the table of versions goes unused.
#![cfg_attr(not(feature = "alloc"), allow(dead_code))]

#[cfg(feature = "alloc")]
extern crate alloc;

mod encapsulate;
mod error_vector;
mod hash;
#[cfg(feature = "alloc")]
mod keys;
mod params;
mod sets;

pub use codekem_gf::Backend;
pub use codekem_kem::{
    Ciphertext, Error, Kem, Part, PublicKey, SecretKey, SharedSecret, rand_core,
};
pub use params::Params;
pub use sets::*;
