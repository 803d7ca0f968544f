//! The key encapsulation interface that the codekem schemes share.
//!
//! Keys and ciphertexts are generic over a [`Set`]: a marker type that implements [`Kem`], or an
//! `Algorithm` that is chosen at run time.
//!
//! ```
//! # #[cfg(feature = "alloc")] {
//! use codekem_kem::{Kem, rand_core::CryptoRng};
//!
//! fn agree<K: Kem>(rng: &mut impl CryptoRng) -> Result<bool, Box<dyn std::error::Error + Send + Sync>> {
//!     let (public, secret) = K::generate(rng);
//!     let (ciphertext, sent) = public.encapsulate(rng);
//!     Ok(secret.decapsulate(&ciphertext)? == sent)
//! }
//! # }
//! ```
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod borrowed;
mod error;
#[cfg(feature = "pkcs8")]
mod key_file;
mod keys;
#[cfg(feature = "alloc")]
pub mod named;
mod random;
// What this workspace's schemes supply. It may change in any release.
#[doc(hidden)]
pub mod scheme;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "kem")]
#[doc(hidden)]
pub mod traits;
mod typed;
#[cfg(any(feature = "pkcs8", feature = "serde"))]
mod wiped;

#[cfg(feature = "serde")]
pub use self::serde::serde_secret;
pub use borrowed::{PublicKeyRef, SecretKeyRef};
pub use codekem_gf::Backend;
pub use error::{Error, Part};
#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
pub use getrandom::SysRng;
#[cfg(feature = "pkcs8")]
pub use key_file::{KeyFile, KeyFileError};
pub use keys::{Ciphertext, Set, SharedSecret};
#[cfg(feature = "alloc")]
pub use keys::{PublicKey, SecretKey};
#[cfg(feature = "pkcs8")]
pub use pkcs8;
pub use random::rng_from_fn;
#[doc(inline)]
pub use scheme::info::Properties;
#[cfg(feature = "pkcs8")]
#[doc(inline)]
pub use scheme::key_files::KeyFormat;
pub use typed::Kem;
pub use {rand_core, subtle, zeroize};
