//! Encapsulation to a public key that stays where it is.

use core::fmt;

use codekem_gf::Backend;
use codekem_kem::rand_core::{CryptoRng, TryCryptoRng};
use codekem_kem::scheme::{Parameters, infallible, random};
use codekem_kem::{Error, Part, SharedSecret};

use crate::encapsulate::encapsulate;
use crate::params::Params;
use crate::set::{Set, collect};

/// A checked public key in the caller's memory, such as a mapped file or flash, at any alignment.
///
/// It needs no allocator, and never copies or changes the key.
///
/// ```
/// # #[cfg(all(feature = "alloc", feature = "mceliece348864f"))] {
/// use codekem_mceliece::{Kem, Mceliece348864f, PublicKeyRef};
/// # let mut rng = codekem_testkit::FastRng(1);
/// # let (public, secret) = Mceliece348864f::generate(&mut rng);
/// # let flash = public.as_bytes();
///
/// let (ciphertext, sent) = PublicKeyRef::new(Mceliece348864f, flash)?.encapsulate(&mut rng);
/// assert_eq!(secret.decapsulate(&ciphertext), Ok(sent));
/// # }
/// # Ok::<(), codekem_mceliece::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct PublicKeyRef<'a, K> {
    set: K,
    params: &'static Params,
    backend: Backend,
    bytes: &'a [u8],
}

impl<'a, K: Set> PublicKeyRef<'a, K> {
    /// Checks the length and padding of an encoded key.
    pub fn new(set: K, bytes: &'a [u8]) -> Result<Self, Error> {
        let (params, backend) = set.resolve()?;
        params.check_length(Part::PublicKey, bytes.len())?;
        params.check_key_padding(0, bytes)?;
        Ok(Self { set, params, backend, bytes })
    }

    /// The key's encoding.
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it to the key's owner.
    pub fn encapsulate<R: CryptoRng + ?Sized>(&self, rng: &mut R) -> (K::Ciphertext, SharedSecret) {
        infallible(self.try_encapsulate(rng))
    }

    /// Encapsulates with a generator that can fail, which gives [`Error::Random`].
    pub fn try_encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(K::Ciphertext, SharedSecret), Error> {
        collect(self.set, self.params, |ciphertext, shared| {
            self.encapsulate_into(rng, ciphertext, shared)
        })
    }

    /// Encapsulates into buffers of exactly the results' lengths. On failure it writes no secret.
    pub fn encapsulate_into<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        self.params.check_outputs(ciphertext, shared)?;
        encapsulate(self.params, self.backend, self.bytes, &mut random(rng), ciphertext, shared)
    }
}

impl<K> fmt::Debug for PublicKeyRef<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKeyRef({}, {} bytes)", self.params.info.name, self.bytes.len())
    }
}
