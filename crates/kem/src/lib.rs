//! The key encapsulation interface that the codekem schemes share.
//!
//! Programs use [`Kem`], which every parameter set's marker type implements, with its
//! [`PublicKey`], [`SecretKey`], [`Ciphertext`] and [`SharedSecret`]. A scheme plugs in through the
//! [`scheme`] module.
//!
//! ```
//! use codekem_kem::{Kem, rand_core::CryptoRng};
//!
//! fn agree<K: Kem>(rng: &mut impl CryptoRng) -> Result<bool, K::Failure> {
//!     let (public, secret) = K::generate(rng);
//!     let (ciphertext, sent) = public.encapsulate(rng);
//!     Ok(secret.decapsulate(&ciphertext)? == sent)
//! }
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod error;
pub mod scheme;
mod secret;
mod typed;

pub use error::{Error, Part};
pub use rand_core;
pub use secret::SharedSecret;
pub use subtle;
pub use typed::{Ciphertext, Kem, PublicKey, SecretKey};
