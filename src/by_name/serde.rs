//! `serde` for sets chosen by name: a key or ciphertext is stored beside its set's name.

use alloc::string::String;
use core::fmt;

use codekem_kem::serde_bytes::{self, Wiped};
use codekem_kem::serde_secret::Secret;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Algorithm, Ciphertext, PublicKey, SecretKey};
use crate::Error;

/// The set's name.
impl Serialize for Algorithm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// It parses a name, so it never yields a research scheme.
impl<'de> Deserialize<'de> for Algorithm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[derive(Serialize)]
#[serde(rename = "Stored")]
struct Written<'a> {
    algorithm: Algorithm,
    #[serde(serialize_with = "serde_bytes::serialize")]
    bytes: &'a [u8],
}

#[derive(Deserialize)]
#[serde(expecting = "the fields `algorithm` and `bytes`")]
struct Stored {
    algorithm: Algorithm,
    #[serde(deserialize_with = "bounded")]
    bytes: Wiped,
}

/// Reads a [`Stored`] from a text format. Asked for a struct, such a format quotes any string that
/// it finds instead in its error, and a secret key by type is stored as a string.
struct Unquoted;

impl<'de> de::Visitor<'de> for Unquoted {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the fields `algorithm` and `bytes`")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, fields: A) -> Result<Stored, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, fields: A) -> Result<Stored, A::Error> {
        Stored::deserialize(SeqAccessDeserializer::new(fields))
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<Stored, E> {
        Err(E::invalid_type(de::Unexpected::Other("string"), &self))
    }
}

/// The fields can come in either order, so the set's own length is not yet known.
fn bounded<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Wiped, D::Error> {
    serde_bytes::deserialize(deserializer, |len| {
        let fits = codekem_mceliece::ALL.iter().any(|set| len <= set.public_key_len);
        fits.then_some(()).ok_or("more bytes than any key has")
    })
}

fn import<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    from_bytes: fn(Algorithm, &[u8]) -> Result<T, Error>,
) -> Result<T, D::Error> {
    let stored = if deserializer.is_human_readable() {
        deserializer.deserialize_any(Unquoted)?
    } else {
        Stored::deserialize(deserializer)?
    };
    from_bytes(stored.algorithm, &stored.bytes.0).map_err(de::Error::custom)
}

macro_rules! public_bytes {
    ($($type:ident: $from_bytes:path),*) => {$(
        /// The fields `algorithm` and `bytes`. Text formats get the bytes in lower-case hex.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Written { algorithm: self.algorithm(), bytes: self.as_bytes() }.serialize(serializer)
            }
        }

        /// It checks the length and padding.
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                import(deserializer, $from_bytes)
            }
        }
    )*};
}
public_bytes!(PublicKey: Algorithm::public_key, Ciphertext: Ciphertext::from_bytes);

impl Secret for SecretKey {
    fn expose<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written { algorithm: self.algorithm, bytes: self.as_bytes() }.serialize(serializer)
    }

    fn restore<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        import(deserializer, Algorithm::secret_key)
    }
}
