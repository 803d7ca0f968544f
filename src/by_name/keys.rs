//! The keys and ciphertexts of an [`Algorithm`].

use alloc::boxed::Box;
use alloc::vec;
use core::fmt;

use codekem_kem::rand_core::CryptoRng;
use codekem_kem::scheme::{infallible, random};
use codekem_kem::subtle::{Choice, ConstantTimeEq};

use super::{Algorithm, erased};
use crate::{Error, Part, SharedSecret};

/// A checked public key, on the heap. Its clones share one copy.
#[derive(Clone)]
pub struct PublicKey {
    pub(super) algorithm: Algorithm,
    pub(super) key: erased::Public,
}

impl PublicKey {
    /// The key's parameter set.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The key's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it to the key's owner.
    pub fn encapsulate<R: CryptoRng + ?Sized>(&self, rng: &mut R) -> (Ciphertext, SharedSecret) {
        let algorithm = self.algorithm;
        let mut bytes = vec![0; algorithm.len_of(Part::Ciphertext)].into_boxed_slice();
        let shared =
            infallible(SharedSecret::write(algorithm.len_of(Part::SharedSecret), |shared| {
                self.key.encapsulate(&mut random(rng), &mut bytes, shared)
            }));
        (Ciphertext { algorithm, bytes }, shared)
    }
}

/// A secret key, on the heap and prepared for decapsulation. Its clones share one copy.
///
/// It is wiped when the last clone is dropped, compares in constant time and stays out of `Debug`.
#[derive(Clone)]
pub struct SecretKey {
    pub(super) algorithm: Algorithm,
    pub(super) key: erased::Secret,
}

impl SecretKey {
    /// The key's parameter set.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The key's encoding, which is secret.
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// Rebuilds the public key, which can cost as much as key generation. It fails only for an
    /// imported key that turns out to have none.
    pub fn public_key(&self) -> Result<PublicKey, Error> {
        Ok(PublicKey { algorithm: self.algorithm, key: self.key.derive_public()? })
    }

    /// Recovers the shared secret.
    ///
    /// A ciphertext of the wrong length or with bad padding is an error. Any other invalid one
    /// gives an unrelated secret, except in ROLLO, where it is [`Error::Rejected`].
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        self.algorithm.scheme().check_ciphertext(ciphertext)?;
        SharedSecret::write(self.algorithm.len_of(Part::SharedSecret), |shared| {
            self.key.decapsulate(ciphertext, shared)
        })
    }
}

impl ConstantTimeEq for SecretKey {
    fn ct_eq(&self, other: &Self) -> Choice {
        Choice::from(u8::from(self.algorithm == other.algorithm))
            & self.as_bytes().ct_eq(other.as_bytes())
    }
}

impl PartialEq for SecretKey {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl Eq for SecretKey {}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKey({})", self.algorithm)
    }
}

/// A ciphertext that encapsulation made.
#[derive(Clone)]
pub struct Ciphertext {
    algorithm: Algorithm,
    bytes: Box<[u8]>,
}

impl Ciphertext {
    /// The ciphertext's parameter set.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The ciphertext's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The conversion, comparison and one-line `Debug` of a public byte string.
macro_rules! public_bytes {
    ($($type:ident),*) => {$(
        impl AsRef<[u8]> for $type {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                (self.algorithm, self.as_bytes()) == (other.algorithm, other.as_bytes())
            }
        }

        impl Eq for $type {}

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}, {} bytes)", stringify!($type), self.algorithm, self.as_bytes().len())
            }
        }
    )*};
}
public_bytes!(PublicKey, Ciphertext);
