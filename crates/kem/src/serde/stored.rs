//! The two stored forms: the bytes alone by type, and the fields `algorithm` and `bytes` by name.

use alloc::string::String;
use core::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::bytes;
use crate::error::Part;
use crate::keys::Set;
use crate::named::{Algorithm, Catalog};
use crate::typed::Kem;
use crate::wiped::Wiped;

/// A set whose keys and ciphertexts `serde` can store: any [`Kem`] or `Algorithm`.
pub trait Stored: Set {
    fn write<S: Serializer>(self, bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error>;

    fn read<'de, D: Deserializer<'de>>(part: Part, from: D) -> Result<(Self, Wiped), D::Error>;
}

impl<K: Kem> Stored for K {
    fn write<S: Serializer>(self, bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        bytes::serialize(bytes, serializer)
    }

    fn read<'de, D: Deserializer<'de>>(part: Part, from: D) -> Result<(Self, Wiped), D::Error> {
        let bytes = bytes::deserialize(from, |len| K::ROW.description.check_length(part, len))?;
        Ok((K::default(), bytes))
    }
}

impl<C: Catalog> Stored for Algorithm<C> {
    fn write<S: Serializer>(self, bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        Written { algorithm: self, bytes }.serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(_: Part, from: D) -> Result<(Self, Wiped), D::Error> {
        let fields = if from.is_human_readable() {
            from.deserialize_any(Unquoted(Default::default()))?
        } else {
            Fields::deserialize(from)?
        };
        Ok((fields.algorithm, fields.bytes))
    }
}

/// The set's name. A research scheme is refused, since nothing would read it back.
impl<C: Catalog> Serialize for Algorithm<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name().parse::<Self>().map_err(ser::Error::custom)?;
        serializer.serialize_str(self.name())
    }
}

/// It parses a name, so it never yields a research scheme.
impl<'de, C: Catalog> Deserialize<'de> for Algorithm<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[derive(Serialize)]
#[serde(rename = "Stored", bound = "")]
struct Written<'a, C: Catalog> {
    algorithm: Algorithm<C>,
    #[serde(serialize_with = "bytes::serialize")]
    bytes: &'a [u8],
}

#[derive(Deserialize)]
#[serde(rename = "Stored", bound = "", expecting = "the fields `algorithm` and `bytes`")]
struct Fields<C: Catalog> {
    algorithm: Algorithm<C>,
    #[serde(deserialize_with = "bounded::<C, _>")]
    bytes: Wiped,
}

/// The fields can come in either order, so the set's own length is not yet known.
fn bounded<'de, C: Catalog, D: Deserializer<'de>>(deserializer: D) -> Result<Wiped, D::Error> {
    bytes::deserialize(deserializer, |len| {
        let mut sets = C::FAMILIES.iter().flat_map(|listing| listing.family.known);
        let parts = [Part::PublicKey, Part::SecretKey, Part::Ciphertext];
        let fits = sets.any(|set| parts.iter().any(|&part| len <= set.len(part)));
        fits.then_some(()).ok_or("more bytes than any key has")
    })
}

/// Reads [`Fields`] from a text format. Asked for a struct, such a format quotes any string that it
/// finds instead in its error, and a secret key by type is stored as a string.
struct Unquoted<C>(core::marker::PhantomData<C>);

impl<'de, C: Catalog> de::Visitor<'de> for Unquoted<C> {
    type Value = Fields<C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the fields `algorithm` and `bytes`")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, fields: A) -> Result<Fields<C>, A::Error> {
        Fields::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, fields: A) -> Result<Fields<C>, A::Error> {
        Fields::deserialize(SeqAccessDeserializer::new(fields))
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<Fields<C>, E> {
        Err(E::invalid_type(de::Unexpected::Other("string"), &self))
    }
}
