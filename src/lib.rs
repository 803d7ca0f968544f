//! Fast, constant-time code-based key encapsulation.
//!
//! Choose a parameter set **by type**, when it is known at compile time:
//!
//! ```
//! # #[cfg(all(feature = "std", feature = "mceliece460896f"))] {
//! use codekem::{Kem, mceliece::Mceliece460896f};
//!
//! let (public, secret) = Mceliece460896f::generate_with_sys_rng()?;
//! let (ciphertext, sent) = public.encapsulate_with_sys_rng()?;
//! let Ok(received) = secret.decapsulate(&ciphertext);
//! assert_eq!(sent, received);
//! # }
//! # Ok::<(), codekem::Error>(())
//! ```
//!
//! or **by name**, when it comes from a configuration file:
//!
//! ```
//! # #[cfg(all(feature = "std", feature = "mceliece6960119f"))] {
//! let algorithm: codekem::Algorithm = "mceliece6960119f".parse()?;
//! let mut rng = codekem::rand_core::UnwrapErr(codekem::SysRng); // or any other `CryptoRng`
//!
//! let (public, secret) = algorithm.generate(&mut rng);
//! let public = algorithm.public_key(public.as_bytes())?;
//! let (ciphertext, sent) = public.encapsulate(&mut rng);
//! assert_eq!(secret.decapsulate(ciphertext.as_bytes())?, sent);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`PublicKeyRef`] and [`SecretKeyRef`] use keys that stay in the caller's memory, and
//! [`mceliece::Encapsulator`] a streamed one. The features `pkcs8`, `serde` and `kem` add key files,
//! `serde` and the RustCrypto traits.
//!
//! Each scheme's module says whom it suits: read that before choosing one.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "arbitrary")]
pub mod arbitrary;
#[cfg(feature = "alloc")]
pub mod by_name;
mod families;
#[cfg(feature = "alloc")]
pub mod research;

#[cfg(feature = "alloc")]
pub use by_name::{Algorithm, UnknownAlgorithm};
#[cfg(feature = "rootfind")]
pub use codekem_gf as gf;
pub use codekem_gf::Backend;
/// Key files, in DER or PEM.
///
/// ```
/// # #[cfg(all(feature = "std", feature = "mceliece460896f"))] {
/// use codekem::{Kem, KeyFile, PublicKey, mceliece::Mceliece460896f};
///
/// let (public, _) = Mceliece460896f::generate_with_sys_rng()?;
/// assert_eq!(PublicKey::from_pem(public.to_pem()?)?, public);
/// # }
/// # Ok::<(), codekem::KeyFileError>(())
/// ```
#[cfg(feature = "pkcs8")]
pub use codekem_kem::KeyFile;
#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
pub use codekem_kem::SysRng;
/// Lets a secret key through `serde`, in a field that asks for it.
///
/// ```
/// # #[cfg(feature = "mceliece460896f")]
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Identity {
///     #[serde(with = "codekem::serde_secret")]
///     key: codekem::SecretKey<codekem::mceliece::Mceliece460896f>,
/// }
/// ```
#[cfg(feature = "serde")]
pub use codekem_kem::serde_secret;
pub use codekem_kem::{
    Ciphertext, Error, Kem, Part, Properties, PublicKeyRef, SecretKeyRef, Set, SharedSecret,
    rand_core, rng_from_fn, subtle, zeroize,
};
#[cfg(feature = "pkcs8")]
pub use codekem_kem::{KeyFileError, KeyFormat, pkcs8};
#[cfg(feature = "alloc")]
pub use codekem_kem::{PublicKey, SecretKey};
#[cfg(feature = "rootfind")]
pub use codekem_rootfind as rootfind;
#[allow(unused_imports, reason = "a build may enable none")]
pub use families::deployable::*;

/// The back end that keys use unless told otherwise: the fastest that this processor can run.
pub fn backend() -> Backend {
    Backend::best()
}

/// The manual's programs are tests too.
#[cfg(all(doctest, feature = "std", feature = "mceliece"))]
#[cfg(all(feature = "kem", feature = "pkcs8", feature = "serde"))]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/formats.md")]
    mod formats {}
    #[doc = include_str!("../docs/migrating.md")]
    mod migrating {}
    #[doc = include_str!("../docs/services.md")]
    mod services {}
}
