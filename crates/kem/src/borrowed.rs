//! Keys that stay in the caller's memory.

use core::fmt;

use rand_core::{CryptoRng, TryCryptoRng};

use crate::error::{Error, Part};
use crate::keys::{Ciphertext, Set, SharedSecret, collect};
use crate::random::{infallible, random};
use crate::scheme::operations::NO_BORROWING;

fn check_borrows(set: impl Set) -> Result<(), Error> {
    set.info().properties.borrows_keys.then_some(()).ok_or(set.info().unsupported(NO_BORROWING))
}

/// A checked public key in the caller's memory, such as a mapped file or flash, at any alignment.
///
/// It needs no allocator, and never copies or changes the key.
///
/// ```
/// use codekem_kem::{Error, Kem, PublicKeyRef, rand_core::CryptoRng};
///
/// fn greet(set: impl Kem, flash: &[u8], rng: &mut impl CryptoRng) -> Result<(), Error> {
///     let (ciphertext, secret) = PublicKeyRef::new(set, flash)?.encapsulate(rng);
///     # Ok(())
/// }
/// ```
#[derive(Clone, Copy)]
pub struct PublicKeyRef<'a, K> {
    set: K,
    bytes: &'a [u8],
}

impl<'a, K: Set> PublicKeyRef<'a, K> {
    /// Checks an encoded key, as import does. A set that does not
    /// [borrow keys](crate::Properties::borrows_keys) gives [`Error::Unsupported`].
    pub fn new(set: K, bytes: &'a [u8]) -> Result<Self, Error> {
        check_borrows(set)?;
        set.row().description.check_public_key(bytes)?;
        Ok(Self { set, bytes })
    }

    /// The key's encoding.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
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
        collect(self.set, |ciphertext, shared| self.encapsulate_into(rng, ciphertext, shared))
    }

    /// Encapsulates into buffers of exactly the results' lengths. On failure it writes no secret.
    pub fn encapsulate_into<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        let (set, backend) = (self.set.row().description, self.set.backend());
        set.check_outputs(ciphertext, shared)?;
        set.params.encapsulate(backend, self.bytes, &mut random(rng), ciphertext, shared)
    }
}

impl<K: Set> fmt::Debug for PublicKeyRef<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKeyRef({}, {} bytes)", self.set.info().name, self.bytes.len())
    }
}

/// A secret key in the caller's memory, such as locked pages, at any alignment.
///
/// It needs no allocator. Each decapsulation prepares the key on the stack, and wipes that.
///
/// ```
/// use codekem_kem::{Error, Kem, SecretKeyRef};
///
/// fn at_start(set: impl Kem, locked: &[u8]) -> Result<(), Error> {
///     SecretKeyRef::new(set, locked).map(drop)
/// }
///
/// fn answer(set: impl Kem, locked: &[u8], ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
///     SecretKeyRef::trusted(set, locked)?.decapsulate_into(ciphertext, shared)
/// }
/// ```
#[derive(Clone, Copy)]
pub struct SecretKeyRef<'a, K> {
    set: K,
    bytes: &'a [u8],
}

impl<'a, K: Set> SecretKeyRef<'a, K> {
    /// Checks an encoded key, as import does. A set that does not
    /// [borrow keys](crate::Properties::borrows_keys) gives [`Error::Unsupported`].
    pub fn new(set: K, bytes: &'a [u8]) -> Result<Self, Error> {
        let key = Self::trusted(set, bytes)?;
        set.row().scheme.check_secret(set.backend(), bytes)?;
        Ok(key)
    }

    /// Takes bytes that [`new`](Self::new) or an import has accepted before, and checks only their
    /// length. **A damaged key then gives wrong secrets, and no error.**
    pub fn trusted(set: K, bytes: &'a [u8]) -> Result<Self, Error> {
        check_borrows(set)?;
        set.row().description.check_key_length(Part::SecretKey, bytes)?;
        Ok(Self { set, bytes })
    }

    /// Checks an encoded ciphertext, and recovers its secret into a buffer of exactly that length.
    /// On failure it writes nothing.
    pub fn decapsulate_into(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        self.set.row().description.check_decapsulation(ciphertext, shared)?;
        self.set.row().scheme.decapsulate(self.set.backend(), self.bytes, ciphertext, shared)
    }
}

impl<K: Set> fmt::Debug for SecretKeyRef<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKeyRef({})", self.set.info().name)
    }
}
