//! Classic McEliece: the 2022 specification, its plaintext-confirmation (round 3) sets, and round 2.
//!
//! Each parameter set is a marker type that implements [`Kem`], behind a feature of its name.
//!
//! ```
//! # #[cfg(all(feature = "std", feature = "mceliece348864f"))] {
//! use codekem_mceliece::{Kem, Mceliece348864f};
//!
//! let (public, secret) = Mceliece348864f::generate_with_sys_rng()?;
//! let (ciphertext, sent) = public.encapsulate_with_sys_rng()?;
//! let Ok(received) = secret.decapsulate(&ciphertext);
//! assert_eq!(sent, received);
//! # }
//! # Ok::<(), codekem_mceliece::Error>(())
//! ```
//!
//! Import checks a whole secret key against its seed. **Round-2 keys hold no seed, so most damage
//! to one goes unnoticed**; check it against its public key with `check_pair`.
//!
//! # Security
//!
//! Structural attacks published in 2026 put every size below its designers' target by some
//! estimates, though only toy keys have been recovered. Use this scheme where it is already
//! deployed, or in a hybrid. For a new design, pick HQC beside X25519 or ML-KEM.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
// Without the heap there is no key generation, and part of the table of versions goes unused.
#![cfg_attr(not(feature = "alloc"), allow(dead_code))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod code;
mod decapsulate;
mod encapsulate;
mod error_vector;
#[cfg(feature = "alloc")]
mod generate;
mod goppa;
mod hash;
mod import;
mod key_files;
#[cfg(feature = "alloc")]
mod keys;
mod operations;
mod params;
#[cfg(feature = "alloc")]
mod root_finding;
#[cfg(feature = "alloc")]
mod round2;
mod sets;
mod stack;
mod stream;

#[doc(no_inline)]
pub use codekem_kem::*;
#[cfg(feature = "alloc")]
pub use codekem_rootfind::ConstantTime;
pub use key_files::BOTAN;
pub use params::Params;
#[cfg(feature = "alloc")]
pub use root_finding::decapsulate_with;
#[cfg(feature = "alloc")]
pub use round2::secret_key_from_round2;
pub use sets::*;
pub use stream::Encapsulator;

codekem_kem::rustcrypto!();
