//! Byte strings for `serde`: bytes in binary formats, and hex in text ones.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserializer};
use serde::ser::{self, Serializer};

use crate::wiped::{Wiped, coding};

/// Writes `bytes`. The hex coding is constant-time.
pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    if !serializer.is_human_readable() {
        return serializer.serialize_bytes(bytes);
    }
    let mut hex = Wiped(vec![0; 2 * bytes.len()]);
    let text = coding(|| base16ct::lower::encode_str(bytes, &mut hex.0));
    serializer.serialize_str(text.map_err(ser::Error::custom)?)
}

/// Reads a byte string, asking `check` about its length before anything is decoded or copied.
pub fn deserialize<'de, D: Deserializer<'de>, E: fmt::Display>(
    deserializer: D,
    check: impl FnOnce(usize) -> Result<(), E>,
) -> Result<Wiped, D::Error> {
    // The owning forms, since some formats lend only what fits their scratch space.
    if deserializer.is_human_readable() {
        deserializer.deserialize_string(Visitor(check))
    } else {
        deserializer.deserialize_byte_buf(Visitor(check))
    }
}

struct Visitor<F>(F);

impl<F: FnOnce(usize) -> Result<(), C>, C: fmt::Display> de::Visitor<'_> for Visitor<F> {
    type Value = Wiped;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bytes, or a string of hex digits")
    }

    fn visit_str<E: de::Error>(self, hex: &str) -> Result<Wiped, E> {
        if !hex.len().is_multiple_of(2) {
            return Err(E::invalid_length(hex.len(), &"an even number of hex digits"));
        }
        self.0(hex.len() / 2).map_err(E::custom)?;
        let mut bytes = Wiped(vec![0; hex.len() / 2]);
        coding(|| base16ct::mixed::decode(hex, &mut bytes.0).map(drop))
            .map_err(|_| E::custom("the string has a character that is not a hex digit"))?;
        Ok(bytes)
    }

    fn visit_string<E: de::Error>(self, hex: String) -> Result<Wiped, E> {
        self.visit_str(&zeroize::Zeroizing::new(hex))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Wiped, E> {
        self.0(bytes.len()).map_err(E::custom)?;
        Ok(Wiped(bytes.into()))
    }

    fn visit_byte_buf<E: de::Error>(self, bytes: Vec<u8>) -> Result<Wiped, E> {
        let bytes = Wiped(bytes);
        self.0(bytes.0.len()).map_err(E::custom)?;
        Ok(bytes)
    }
}
