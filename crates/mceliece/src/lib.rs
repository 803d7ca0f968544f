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
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
// Without the heap there are no keys, and much of the table of versions goes unused.
#![cfg_attr(not(feature = "alloc"), allow(dead_code))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod borrowed;
mod encapsulate;
mod error_vector;
mod hash;
#[cfg(feature = "alloc")]
mod keys;
mod params;
#[cfg(feature = "alloc")]
mod round2;
#[cfg(feature = "kem")]
pub mod rustcrypto;
mod set;
mod sets;
mod stream;

pub use borrowed::PublicKeyRef;
pub use codekem_gf::Backend;
#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
pub use codekem_kem::SysRng;
#[cfg(feature = "serde")]
pub use codekem_kem::serde_secret;
pub use codekem_kem::{
    Ciphertext, Error, Kem, ParameterSet, Part, PublicKey, SecretKey, SharedSecret, rand_core,
};
#[cfg(feature = "pkcs8")]
pub use codekem_kem::{KeyFile, KeyFileError, key_file::pkcs8};
#[cfg(feature = "alloc")]
pub use codekem_rootfind::ConstantTime;
#[cfg(feature = "alloc")]
pub use keys::decapsulate_with;
pub use params::{IDENTIFIERS, Params};
#[cfg(feature = "alloc")]
pub use round2::secret_key_from_round2;
pub use set::Set;
pub use sets::*;
pub use stream::Encapsulator;
