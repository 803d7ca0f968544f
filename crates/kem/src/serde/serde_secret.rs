//! The opt-in that lets `serde` store a secret key.
//!
//! Secret keys implement neither `Serialize` nor `Deserialize`, so that a derive cannot put one in
//! a log by accident. Mark the field with `#[serde(with = "codekem::serde_secret")]` instead. What
//! the format itself buffers or returns is not wiped.

use serde::{Deserializer, Serializer, de};

use super::stored::Stored;
use crate::error::Part;
use crate::keys::{SecretKey, secret_key_from};

/// A secret key, whether its set is chosen by type or by name.
pub trait Secret: From<SecretKey<Self::Set>> + core::borrow::Borrow<SecretKey<Self::Set>> {
    /// The key's set.
    type Set: Stored;
}

impl<K: Stored> Secret for SecretKey<K> {
    type Set = K;
}

/// Writes a secret key, unencrypted, in the same form as a public key.
pub fn serialize<S: Serializer>(key: &impl Secret, serializer: S) -> Result<S::Ok, S::Error> {
    let key: &SecretKey<_> = key.borrow();
    key.set.write(key.as_bytes(), serializer)
}

/// Reads, checks and prepares a secret key.
pub fn deserialize<'de, T: Secret, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let (set, bytes) = T::Set::read(Part::SecretKey, deserializer)?;
    secret_key_from(set, &bytes.0).map(T::from).map_err(de::Error::custom)
}
