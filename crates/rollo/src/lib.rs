//! The ROLLO rank-metric key encapsulation schemes, in constant time. **For research only.**
//!
//! NIST dropped ROLLO in 2020. Every 2019 set is far below the level in its name, as are four of
//! the six 2020 sets; each type gives its estimate. The estimates are log2 of the work of an attack.
//! Those for *decoding* are from CryptographicEstimators 2.1.1, for matrix exponents 2 and 2.81.
//! Those for *key recovery* evaluate the designers' formula.
//!
//! ROLLO-I and ROLLO-III resist passive attacks only, so **a key pair serves one ciphertext**.
//! ROLLO-II checks each ciphertext by encrypting again; the encryption beneath it is in [`pke`].
//! All three reject explicitly, and a valid ciphertext is rejected at the rate its type states.
//!
//! ```
//! # #[cfg(feature = "rollo-ii-128-2020")] {
//! use codekem_rollo::{Kem, RolloII128_2020, rand_core::CryptoRng};
//!
//! fn exchange(rng: &mut impl CryptoRng) {
//!     let (public, secret) = RolloII128_2020::generate(rng);
//!     let (ciphertext, sent) = public.encapsulate(rng);
//!     assert_eq!(secret.decapsulate(&ciphertext), Ok(sent));
//! }
//! # }
//! ```
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod code;
mod decode;
mod kem;
mod pack;
mod params;
pub mod pke;
mod sample;
mod sets;
mod source;

#[doc(no_inline)]
pub use codekem_kem::*;
pub use params::Params;
pub use sets::*;
