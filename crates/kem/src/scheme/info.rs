//! What a parameter set declares of itself.

use super::key_files::FileKind;
use crate::error::{Error, Part};

/// A parameter set's name, its lengths in bytes, and the shape of its encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Info {
    /// The name, in lower case. It is also the set's cargo feature.
    pub name: &'static str,
    /// The length of a public key.
    pub public_key_len: usize,
    /// The length of a secret key.
    pub secret_key_len: usize,
    /// The length of a ciphertext.
    pub ciphertext_len: usize,
    /// The length of a shared secret, at most 64.
    pub shared_secret_len: usize,
    /// How many bytes key generation draws from its generator.
    pub seed_len: usize,
    /// A public key's matrix or vector. It is refused if it is blank, or has padding set.
    pub public_key_rows: Rows,
    /// The part of a ciphertext that is refused if it has padding set.
    pub ciphertext_rows: Rows,
    /// The files that hold its keys, or why there are none. The first that can be written is the
    /// default.
    pub key_files: Result<&'static [FileKind], &'static str>,
    /// What its users can rely on.
    pub properties: Properties,
}

impl Info {
    /// The length of `part`.
    pub const fn len(&self, part: Part) -> usize {
        match part {
            Part::PublicKey => self.public_key_len,
            Part::SecretKey => self.secret_key_len,
            Part::Ciphertext => self.ciphertext_len,
            Part::SharedSecret => self.shared_secret_len,
            Part::Seed => self.seed_len,
        }
    }

    /// Whether every string of a ciphertext's length gives a secret.
    pub const fn takes_any_ciphertext(&self) -> bool {
        self.ciphertext_rows.bits.is_multiple_of(8) && !self.properties.rejects_explicitly
    }

    pub(crate) const fn unsupported(&self, cause: &'static str) -> Error {
        Error::Unsupported { set: self.name, cause }
    }
}

/// The ways in which parameter sets behave differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Properties {
    /// The scheme, as its module and its cargo feature are named.
    pub family: &'static str,
    /// Whether an invalid ciphertext is [`Error::Rejected`], and not an unrelated secret.
    pub rejects_explicitly: bool,
    /// Whether it resists passive attacks only, so that a key pair serves one ciphertext.
    pub one_time_keys: bool,
    /// Whether import notices any damage to a secret key.
    pub checks_secret_keys: bool,
    /// Whether an imported secret key can rebuild its public key.
    pub rebuilds_public_keys: bool,
    /// Whether `PublicKeyRef` and `SecretKeyRef` take its keys.
    pub borrows_keys: bool,
    /// Whether expanding a secret key skips single unsuitable candidates, so that the time to
    /// generate, import or borrow one varies with the key. Starting afresh does not count.
    pub skips_key_candidates: bool,
}

/// A run of strings of bits within an encoding, each padded with zeros to whole bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    /// The offset of the first byte.
    pub start: usize,
    /// The number of strings.
    pub count: usize,
    /// The bits in each.
    pub bits: usize,
}

impl Rows {
    /// No part of the encoding.
    pub const NONE: Self = Self { start: 0, count: 0, bits: 0 };

    /// The part of `bytes`, which start at `offset` in the encoding, that lies in the rows.
    pub(super) fn within(self, offset: usize, bytes: &[u8]) -> &[u8] {
        let place = |at: usize| at.saturating_sub(offset).min(bytes.len());
        &bytes[place(self.start)..place(self.start + self.count * self.bits.div_ceil(8))]
    }

    /// Whether public `bytes`, which start at `offset` in the encoding, have a padding bit set.
    #[inline]
    pub fn have_padding_set(self, offset: usize, bytes: &[u8]) -> bool {
        if self.bits.is_multiple_of(8) {
            return false;
        }
        let (len, bytes) = (self.bits.div_ceil(8), self.within(offset, bytes));
        let (mut last, mut any) = (len - 1 - offset.saturating_sub(self.start) % len, 0);
        while let Some(byte) = bytes.get(last) {
            (last, any) = (last + len, any | byte);
        }
        any >> (self.bits % 8) != 0
    }
}
