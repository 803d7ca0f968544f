//! `serde` for keys and ciphertexts: bytes in binary formats, and lower-case hex in text ones.
//! By name, they are stored beside their set's name.

mod bytes;
pub mod serde_secret;
mod stored;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::Part;
use crate::keys::{Ciphertext, PublicKey};
use stored::Stored;

impl<K: Stored> Serialize for PublicKey<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.set.write(self.as_bytes(), serializer)
    }
}

/// It makes the same checks as import.
impl<'de, K: Stored> Deserialize<'de> for PublicKey<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (set, bytes) = K::read(Part::PublicKey, deserializer)?;
        // Until its length is right, it could be a secret key in the wrong place.
        let fits = set.row().description.check_length(Part::PublicKey, bytes.0.len());
        fits.and_then(|()| Self::import(set, set.backend(), bytes.into_public().into()))
            .map_err(de::Error::custom)
    }
}

impl<K: Stored> Serialize for Ciphertext<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.set.write(self.as_bytes(), serializer)
    }
}

/// It checks the length and padding.
impl<'de, K: Stored> Deserialize<'de> for Ciphertext<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (set, bytes) = K::read(Part::Ciphertext, deserializer)?;
        Self::import(set, &bytes.0).map_err(de::Error::custom)
    }
}
