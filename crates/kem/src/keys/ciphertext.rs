//! Ciphertexts.

use super::set::{Set, Storage, public_bytes};
use super::shared_secret::SharedSecret;
use crate::error::Error;

/// A well-formed ciphertext of the set `K`.
#[derive(Clone)]
pub struct Ciphertext<K: Set> {
    pub(crate) set: K,
    bytes: K::Bytes,
}

impl<K: Set> Ciphertext<K> {
    pub(super) fn blank(set: K) -> Self {
        Self { set, bytes: K::Bytes::zeroed(set.info().ciphertext_len) }
    }

    pub(super) fn as_bytes_mut(&mut self) -> &mut [u8] {
        self.bytes.as_mut()
    }

    pub(crate) fn import(set: K, bytes: &[u8]) -> Result<Self, Error> {
        set.row().description.check_ciphertext(bytes)?;
        Ok(Self::copied(set, bytes))
    }

    /// A copy of bytes that are known to be well-formed.
    pub(crate) fn copied(set: K, bytes: &[u8]) -> Self {
        let mut ciphertext = Self::blank(set);
        ciphertext.as_bytes_mut().copy_from_slice(bytes);
        ciphertext
    }

    /// The ciphertext's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

public_bytes!(Ciphertext);

/// The results of an encapsulation that writes into buffers, as values. By type, they use no heap.
pub fn collect<K: Set>(
    set: K,
    encapsulate: impl FnOnce(&mut [u8], &mut [u8]) -> Result<(), Error>,
) -> Result<(Ciphertext<K>, SharedSecret), Error> {
    let mut ciphertext = Ciphertext::blank(set);
    let shared = SharedSecret::write_inline(set.info().shared_secret_len, |shared| {
        encapsulate(ciphertext.as_bytes_mut(), shared)
    })?;
    Ok((ciphertext, shared))
}
