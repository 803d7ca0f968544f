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
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod error;
#[cfg(feature = "pkcs8")]
pub mod key_file;
pub mod scheme;
mod secret;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod serde_bytes;
#[cfg(feature = "serde")]
pub mod serde_secret;
mod typed;
#[cfg(any(feature = "pkcs8", feature = "serde"))]
mod wiped;

pub use error::{Error, Part};
#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
pub use getrandom::SysRng;
#[cfg(feature = "pkcs8")]
pub use key_file::{KeyFile, KeyFileError};
pub use rand_core;
pub use scheme::ParameterSet;
pub use secret::SharedSecret;
pub use subtle;
pub use typed::{Ciphertext, Kem, PublicKey, SecretKey};
pub use zeroize;
