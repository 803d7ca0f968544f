//! Owned public keys.

use alloc::borrow::Cow;
use core::any::Any;

use codekem_gf::Backend;
use rand_core::{CryptoRng, TryCryptoRng};

use super::ciphertext::Ciphertext;
use super::set::{Set, public_bytes};
use super::shared_secret::SharedSecret;
use crate::error::Error;
use crate::random::{infallible, random};
use crate::scheme::operations::{Public, Shared};

/// A checked public key of the set `K`, on the heap. Its clones share one copy.
#[derive(Clone)]
pub struct PublicKey<K: Set> {
    pub(crate) set: K,
    pub(crate) key: Shared<dyn Public>,
}

impl<K: Set> PublicKey<K> {
    pub(crate) fn import(set: K, backend: Backend, bytes: Cow<'_, [u8]>) -> Result<Self, Error> {
        set.row().description.check_public_key(&bytes)?;
        Ok(Self { set, key: set.row().scheme.import_public(backend, bytes)? })
    }

    /// The key's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it to the key's owner.
    pub fn encapsulate<R: CryptoRng + ?Sized>(&self, rng: &mut R) -> (Ciphertext<K>, SharedSecret) {
        infallible(self.try_encapsulate(rng))
    }

    /// Encapsulates with a generator that can fail, which gives [`Error::Random`].
    pub fn try_encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Ciphertext<K>, SharedSecret), Error> {
        let mut ciphertext = Ciphertext::blank(self.set);
        let shared = SharedSecret::write(self.set.info().shared_secret_len, |shared| {
            self.key.encapsulate(&mut random(rng), ciphertext.as_bytes_mut(), shared)
        })?;
        Ok((ciphertext, shared))
    }

    /// Encapsulates with the system's generator, and fails only if that does.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    pub fn encapsulate_with_sys_rng(&self) -> Result<(Ciphertext<K>, SharedSecret), Error> {
        self.try_encapsulate(&mut getrandom::SysRng)
    }

    /// Encapsulates into buffers of exactly the results' lengths. On failure it writes no secret.
    pub fn encapsulate_into<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        self.set.row().description.check_outputs(ciphertext, shared)?;
        self.key.encapsulate(&mut random(rng), ciphertext, shared)
    }
}

public_bytes!(PublicKey);

/// The scheme's own form of a public key, for operations that only that scheme has.
pub fn public_key_of<K: Set>(public: &PublicKey<K>) -> &dyn Any {
    &*public.key
}
