//! The opt-in that lets `serde` store a secret key.
//!
//! Secret keys implement neither `Serialize` nor `Deserialize`, so that a derive cannot put one in
//! a log by accident. Mark the field with `#[serde(with = "codekem::serde_secret")]` instead. What
//! the format itself buffers or returns is not wiped.

use serde::{Deserializer, Serializer};

use crate::{Kem, Part, SecretKey, serde_bytes};

/// A secret key, whether its set is chosen by type or by name.
pub trait Secret: Sized {
    #[doc(hidden)]
    fn expose<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    #[doc(hidden)]
    fn restore<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// Writes a secret key, unencrypted, in the same form as a public key.
pub fn serialize<S: Serializer>(key: &impl Secret, serializer: S) -> Result<S::Ok, S::Error> {
    key.expose(serializer)
}

/// Reads, checks and prepares a secret key.
pub fn deserialize<'de, T: Secret, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::restore(deserializer)
}

impl<K: Kem> Secret for SecretKey<K> {
    fn expose<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_bytes::serialize(self.as_bytes(), serializer)
    }

    fn restore<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_bytes::import::<K, D, _>(deserializer, Part::SecretKey, Self::from_bytes)
    }
}
