//! Owned secret keys, and the making of pairs.

use core::any::Any;
use core::convert::Infallible;
use core::fmt;

use codekem_gf::Backend;
use subtle::{Choice, ConstantTimeEq};
use zeroize::ZeroizeOnDrop;

use super::public::PublicKey;
use super::set::Set;
use super::shared_secret::{SharedSecret, secrets_equal};
use crate::error::{Error, Failure, Part};
use crate::random::{Random, replay};
use crate::scheme::operations::{Secret, Shared};

/// A checked secret key of the set `K`, on the heap and prepared for decapsulation.
///
/// Its clones share one copy, which is wiped when the last is dropped. It compares in constant time
/// and stays out of `Debug`.
#[derive(Clone)]
pub struct SecretKey<K: Set> {
    pub(crate) set: K,
    pub(crate) key: Shared<dyn Secret>,
}

impl<K: Set> SecretKey<K> {
    pub(crate) fn import(set: K, backend: Backend, bytes: &[u8]) -> Result<Self, Error> {
        set.row().description.check_key_length(Part::SecretKey, bytes)?;
        Ok(Self { set, key: set.row().scheme.import_secret(backend, bytes)? })
    }

    /// The key's encoding, which is secret.
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// Rebuilds the public key, which can cost as much as key generation. It fails only for an
    /// imported key that turns out to have none.
    pub fn public_key(&self) -> Result<PublicKey<K>, Error> {
        Ok(PublicKey { set: self.set, key: self.key.public_key()? })
    }

    /// Checks that `public` is this key's public key, by rebuilding that and comparing every bit.
    /// Any other, or one of another set, gives [`Error::KeyMismatch`].
    pub fn check_pair(&self, public: &PublicKey<K>) -> Result<(), Error> {
        (self.public_key()? == *public).then_some(()).ok_or(Error::KeyMismatch)
    }

    /// Recovers the shared secret from a [`Ciphertext`](crate::Ciphertext), or by name from bytes,
    /// whose length and padding it checks.
    ///
    /// An invalid ciphertext gives an unrelated secret, unless the set rejects explicitly. By type,
    /// the error is then `Infallible`, and `let Ok(shared) = secret.decapsulate(&ciphertext);`
    /// needs no `else`.
    pub fn decapsulate(&self, ciphertext: &K::Received) -> Result<SharedSecret, K::Failure> {
        let write = |shared: &mut [u8]| self.decapsulate_into(ciphertext.as_ref(), shared);
        SharedSecret::write(self.set.info().shared_secret_len, write).map_err(Failure::of)
    }

    /// Checks an encoded ciphertext, and recovers its secret into a buffer of exactly that length.
    /// On failure it writes nothing.
    pub fn decapsulate_into(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        self.set.row().description.check_decapsulation(ciphertext, shared)?;
        self.key.decapsulate(ciphertext, shared)
    }
}

impl<K: Set> ConstantTimeEq for SecretKey<K> {
    fn ct_eq(&self, other: &Self) -> Choice {
        Choice::from(u8::from(self.set.info().name == other.set.info().name))
            & secrets_equal(self.as_bytes(), other.as_bytes())
    }
}

impl<K: Set> PartialEq for SecretKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<K: Set> Eq for SecretKey<K> {}

impl<K: Set> ZeroizeOnDrop for SecretKey<K> {}

impl<K: Set> fmt::Debug for SecretKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKey({})", self.set.info().name)
    }
}

pub(crate) fn generate<K: Set>(
    set: K,
    backend: Backend,
    random: &mut Random<'_>,
) -> Result<(PublicKey<K>, SecretKey<K>), Error> {
    let (public, secret) = set.row().scheme.generate(backend, random)?;
    Ok((PublicKey { set, key: public }, SecretKey { set, key: secret }))
}

pub(crate) fn from_seed<K: Set>(
    set: K,
    seed: &[u8],
) -> Result<(PublicKey<K>, SecretKey<K>), Error> {
    set.row().description.check_length(Part::Seed, seed.len())?;
    generate(set, set.backend(), &mut replay(seed))
}

/// Imports a secret key, whichever way its set was chosen.
pub fn secret_key_from<K: Set>(set: K, bytes: &[u8]) -> Result<SecretKey<K>, Error> {
    SecretKey::import(set, set.backend(), bytes)
}

/// The scheme's own form of a secret key, for operations that only that scheme has.
pub fn secret_key_of<K: Set>(secret: &SecretKey<K>) -> &dyn Any {
    &*secret.key
}

/// The shared secret that such an operation writes.
pub fn shared_secret_from(set: impl Set, write: impl FnOnce(&mut [u8])) -> SharedSecret {
    let Ok(shared) = SharedSecret::write(set.info().shared_secret_len, |shared| {
        write(shared);
        Ok::<_, Infallible>(())
    });
    shared
}
