//! The keys and ciphertexts of an [`Algorithm`].

use alloc::boxed::Box;
use alloc::vec;
use core::fmt;

use codekem_kem::rand_core::{CryptoRng, TryCryptoRng};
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
        infallible(self.try_encapsulate(rng))
    }

    /// Encapsulates with a generator that can fail, which gives [`Error::Random`].
    pub fn try_encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Ciphertext, SharedSecret), Error> {
        let algorithm = self.algorithm;
        let mut bytes = vec![0; algorithm.len_of(Part::Ciphertext)].into_boxed_slice();
        let shared = SharedSecret::write(algorithm.len_of(Part::SharedSecret), |shared| {
            self.key.encapsulate(&mut random(rng), &mut bytes, shared)
        })?;
        Ok((Ciphertext { algorithm, bytes }, shared))
    }

    /// Encapsulates with the system's generator, and fails only if that does.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    pub fn encapsulate_with_sys_rng(&self) -> Result<(Ciphertext, SharedSecret), Error> {
        self.try_encapsulate(&mut crate::SysRng)
    }

    /// Encapsulates into buffers of exactly the results' lengths. On failure it writes no secret.
    pub fn encapsulate_into<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        self.algorithm.scheme().check_outputs(ciphertext, shared)?;
        self.key.encapsulate(&mut random(rng), ciphertext, shared)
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

    /// Checks that `public` is this key's public key, by rebuilding that and comparing every bit.
    /// Any other, or one of another set, gives [`Error::KeyMismatch`].
    pub fn check_pair(&self, public: &PublicKey) -> Result<(), Error> {
        (self.public_key()? == *public).then_some(()).ok_or(Error::KeyMismatch)
    }

    /// Recovers the shared secret.
    ///
    /// A ciphertext of the wrong length or with bad padding is an error. Any other invalid one
    /// gives an unrelated secret, except in ROLLO, where it is [`Error::Rejected`].
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        SharedSecret::write(self.algorithm.len_of(Part::SharedSecret), |shared| {
            self.decapsulate_into(ciphertext, shared)
        })
    }

    /// Decapsulates into a buffer of exactly the secret's length. On failure it writes nothing.
    pub fn decapsulate_into(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        self.algorithm.scheme().check_ciphertext(ciphertext)?;
        self.algorithm.scheme().check_length(Part::SharedSecret, shared.len())?;
        self.key.decapsulate(ciphertext, shared)
    }
}

impl codekem_kem::zeroize::ZeroizeOnDrop for SecretKey {}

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
    pub(super) fn from_bytes(algorithm: Algorithm, bytes: &[u8]) -> Result<Self, Error> {
        algorithm.scheme().check_ciphertext(bytes)?;
        Ok(Self { algorithm, bytes: bytes.into() })
    }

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
