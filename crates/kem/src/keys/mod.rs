//! Keys and ciphertexts, written once for sets chosen by type and by name.

mod ciphertext;
#[cfg(feature = "alloc")]
mod public;
#[cfg(feature = "alloc")]
mod secret;
mod set;
mod shared_secret;

pub use ciphertext::{Ciphertext, collect};
#[cfg(feature = "alloc")]
pub use public::{PublicKey, public_key_of};
#[cfg(feature = "alloc")]
pub use secret::{SecretKey, secret_key_from, secret_key_of, shared_secret_from};
#[cfg(feature = "alloc")]
pub(crate) use secret::{from_seed, generate};
pub(crate) use set::generate_into;
pub use set::{Set, Storage};
pub use shared_secret::SharedSecret;
