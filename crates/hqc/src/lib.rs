//! HQC: the designers' version 5.1 of 2026, and their submission of 2023.
//!
//! Each parameter set is a marker type that implements [`Kem`], behind a feature of its name.
//!
//! ```
//! # #[cfg(all(feature = "std", feature = "hqc-1-2026"))] {
//! use codekem_hqc::{Hqc1_2026, Kem, SysRng};
//!
//! let (public, secret) = Hqc1_2026::try_generate(&mut SysRng)?;
//! let (ciphertext, sent) = public.try_encapsulate(&mut SysRng)?;
//! let Ok(received) = secret.decapsulate(&ciphertext);
//! assert_eq!(sent, received);
//! # }
//! # Ok::<(), codekem_hqc::Error>(())
//! ```
//!
//! All three operations also work with no allocator, in the caller's buffers.
//!
//! ```
//! # #[cfg(all(feature = "std", feature = "hqc-1-2026"))] {
//! use codekem_hqc::{Hqc1_2026, Kem, PublicKeyRef, SecretKeyRef};
//! # let rng = &mut codekem_hqc::SysRng;
//!
//! let mut public = [0; Hqc1_2026::PUBLIC_KEY_LEN];
//! let mut secret = [0; Hqc1_2026::SECRET_KEY_LEN];
//! Hqc1_2026::generate_into(rng, &mut public, &mut secret)?;
//!
//! let (mut ciphertext, mut sent, mut received) = ([0; Hqc1_2026::CIPHERTEXT_LEN], [0; 32], [0; 32]);
//! PublicKeyRef::new(Hqc1_2026, &public)?.encapsulate_into(rng, &mut ciphertext, &mut sent)?;
//! SecretKeyRef::new(Hqc1_2026, &secret)?.decapsulate_into(&ciphertext, &mut received)?;
//! assert_eq!(sent, received);
//! # }
//! # Ok::<(), codekem_hqc::Error>(())
//! ```
//!
//! # Versions
//!
//! NIST chose HQC for FIPS 207, which may change the bytes. So each set's name has its year, and
//! nothing here claims conformance. Other versions have the same lengths as these, and rejection is
//! implicit, so a peer that speaks another one merely gets a different secret.
//!
//! Use the sets of 2023 only with existing peers, and for short-lived keys. Their rejection ignores
//! the salt, so ciphertexts that differ only in a wrong salt share one secret (CVE-2025-48946).
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod code;
mod decapsulation;
mod encapsulation;
mod hash;
#[cfg(feature = "inspect")]
#[doc(hidden)]
pub mod inspect;
mod key_generation;
mod operations;
mod params;
mod pke;
#[cfg(feature = "alloc")]
mod prepared;
mod sample;
mod sets;
mod sponge;
mod stack;
mod version;

#[doc(no_inline)]
pub use codekem_kem::*;
pub use params::Params;
pub use sets::*;

codekem_kem::rustcrypto!();
