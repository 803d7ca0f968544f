//! Keys and ciphertexts whose type names their parameter set.

use core::fmt;

use rand_core::{CryptoRng, TryCryptoRng};
use subtle::{Choice, ConstantTimeEq};
use zeroize::ZeroizeOnDrop;

use crate::scheme::{ParameterSet, Parameters, Scheme, infallible, random, replay, write_pair};
use crate::{Error, Part, SharedSecret};

type Backend<K> = <<K as ParameterSet>::Params as Scheme>::Backend;
type Public<K> = <<K as ParameterSet>::Params as Scheme>::Public;
type Secret<K> = <<K as ParameterSet>::Params as Scheme>::Secret;

/// A key encapsulation mechanism: one parameter set of one scheme.
///
/// Its keys and ciphertexts are [`PublicKey<Self>`], [`SecretKey<Self>`] and [`Ciphertext<Self>`].
pub trait Kem: ParameterSet<Params: Scheme<Failure = <Self as Kem>::Failure>> {
    /// Why decapsulation can fail: `Infallible` if it cannot, and otherwise [`Error`].
    type Failure: Into<Error> + core::error::Error;

    /// The set's name.
    const NAME: &'static str = Self::INFO.name;
    /// The bytes in a public key.
    const PUBLIC_KEY_LEN: usize = Self::INFO.public_key_len;
    /// The bytes in a secret key.
    const SECRET_KEY_LEN: usize = Self::INFO.secret_key_len;
    /// The bytes in a ciphertext.
    const CIPHERTEXT_LEN: usize = Self::INFO.ciphertext_len;
    /// The bytes in a shared secret.
    const SHARED_SECRET_LEN: usize = Self::INFO.shared_secret_len;

    /// Generates a key pair.
    fn generate<R: CryptoRng + ?Sized>(rng: &mut R) -> (PublicKey<Self>, SecretKey<Self>) {
        Self::generate_on(Default::default(), rng)
    }

    /// Generates a key pair with a generator that can fail, which gives [`Error::Random`].
    fn try_generate<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        let (public, secret) = Self::PARAMS.generate(Default::default(), &mut random(rng))?;
        Ok((PublicKey(public), SecretKey(secret)))
    }

    /// Generates a key pair with the system's generator, and fails only if that does.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    fn generate_with_sys_rng() -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        Self::try_generate(&mut crate::SysRng)
    }

    /// Writes a new key pair into buffers of exactly the keys' lengths, and wipes its own copy of
    /// the secret. On failure it writes nothing.
    fn generate_into<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
        public: &mut [u8],
        secret: &mut [u8],
    ) -> Result<(), Error> {
        write_pair(Self::PARAMS, public, secret, || Self::try_generate(rng), SecretKey::as_bytes)
    }

    /// Generates a key pair that runs on the given back end.
    fn generate_on<R: CryptoRng + ?Sized>(
        backend: Backend<Self>,
        rng: &mut R,
    ) -> (PublicKey<Self>, SecretKey<Self>) {
        let (public, secret) = infallible(Self::PARAMS.generate(backend, &mut random(rng)));
        (PublicKey(public), SecretKey(secret))
    }

    /// The key pair that a generator would give if it produced `seed`: 32 secret, uniformly random
    /// bytes (40 or 80 for ROLLO). It fails only if the length is wrong.
    fn from_seed(seed: &[u8]) -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        Self::PARAMS.check_length(Part::Seed, seed.len())?;
        let (public, secret) = Self::PARAMS.generate(Default::default(), &mut replay(seed))?;
        Ok((PublicKey(public), SecretKey(secret)))
    }

    /// The same as [`PublicKey::encapsulate`].
    fn encapsulate<R: CryptoRng + ?Sized>(
        public: &PublicKey<Self>,
        rng: &mut R,
    ) -> (Ciphertext<Self>, SharedSecret) {
        public.encapsulate(rng)
    }

    /// The same as [`SecretKey::decapsulate`].
    fn decapsulate(
        secret: &SecretKey<Self>,
        ciphertext: &Ciphertext<Self>,
    ) -> Result<SharedSecret, Self::Failure> {
        secret.decapsulate(ciphertext)
    }
}

impl<K: ParameterSet<Params: Scheme>> Kem for K {
    type Failure = <K::Params as Scheme>::Failure;
}

/// A checked public key of the set `K`, on the heap.
#[derive(Clone)]
pub struct PublicKey<K: Kem>(Public<K>);

impl<K: Kem> PublicKey<K> {
    /// Checks and copies an encoded key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_on(Default::default(), bytes)
    }

    /// Checks and copies an encoded key, to run on the given back end.
    pub fn from_bytes_on(backend: Backend<K>, bytes: &[u8]) -> Result<Self, Error> {
        K::PARAMS.check_length(Part::PublicKey, bytes.len())?;
        K::PARAMS.import_public(backend, bytes).map(Self)
    }

    /// The key's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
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
        let mut ciphertext = K::BLANK_CIPHERTEXT;
        let shared = SharedSecret::write(K::SHARED_SECRET_LEN, |shared| {
            K::PARAMS.encapsulate(&self.0, &mut random(rng), ciphertext.as_mut(), shared)
        })?;
        Ok((Ciphertext(ciphertext), shared))
    }

    /// Encapsulates with the system's generator, and fails only if that does.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    pub fn encapsulate_with_sys_rng(&self) -> Result<(Ciphertext<K>, SharedSecret), Error> {
        self.try_encapsulate(&mut crate::SysRng)
    }

    /// Encapsulates into buffers of exactly the results' lengths. On failure it writes no secret.
    pub fn encapsulate_into<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        K::PARAMS.check_outputs(ciphertext, shared)?;
        K::PARAMS.encapsulate(&self.0, &mut random(rng), ciphertext, shared)
    }

    #[doc(hidden)]
    pub fn from_inner(inner: Public<K>) -> Self {
        Self(inner)
    }

    #[doc(hidden)]
    pub fn inner(&self) -> &Public<K> {
        &self.0
    }
}

/// A secret key of the set `K`, on the heap and prepared for decapsulation.
///
/// It is wiped on drop, compares in constant time and stays out of `Debug`.
#[derive(Clone)]
pub struct SecretKey<K: Kem>(Secret<K>);

impl<K: Kem> SecretKey<K> {
    /// Checks and prepares an encoded key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_on(Default::default(), bytes)
    }

    /// Checks and prepares an encoded key, to run on the given back end.
    pub fn from_bytes_on(backend: Backend<K>, bytes: &[u8]) -> Result<Self, Error> {
        K::PARAMS.check_length(Part::SecretKey, bytes.len())?;
        K::PARAMS.import_secret(backend, bytes).map(Self)
    }

    /// The key's encoding, which is secret.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    /// Rebuilds the public key, which can cost as much as key generation. It fails only for an
    /// imported key that turns out to have none.
    pub fn public_key(&self) -> Result<PublicKey<K>, Error> {
        K::PARAMS.derive_public(&self.0).map(PublicKey)
    }

    /// Checks that `public` is this key's public key, by rebuilding that and comparing every bit.
    /// Any other gives [`Error::KeyMismatch`].
    pub fn check_pair(&self, public: &PublicKey<K>) -> Result<(), Error> {
        (self.public_key()? == *public).then_some(()).ok_or(Error::KeyMismatch)
    }

    /// Recovers the shared secret.
    ///
    /// Where `K::Failure` is `Infallible`, an invalid ciphertext gives an unrelated secret, and
    /// `let Ok(shared) = secret.decapsulate(&ciphertext);` needs no `else`.
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> Result<SharedSecret, K::Failure> {
        SharedSecret::write(K::SHARED_SECRET_LEN, |shared| {
            K::PARAMS.decapsulate(&self.0, ciphertext.as_bytes(), shared)
        })
    }

    /// Checks an encoded ciphertext, and recovers its secret into a buffer of exactly that length.
    /// On failure it writes nothing.
    pub fn decapsulate_into(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        K::PARAMS.check_ciphertext(ciphertext)?;
        K::PARAMS.check_length(Part::SharedSecret, shared.len())?;
        K::PARAMS.decapsulate(&self.0, ciphertext, shared).map_err(Into::into)
    }

    #[doc(hidden)]
    pub fn from_inner(inner: Secret<K>) -> Self {
        Self(inner)
    }

    #[doc(hidden)]
    pub fn inner(&self) -> &Secret<K> {
        &self.0
    }
}

impl<K: Kem> ConstantTimeEq for SecretKey<K> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.as_bytes().ct_eq(other.as_bytes())
    }
}

impl<K: Kem> PartialEq for SecretKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<K: Kem> Eq for SecretKey<K> {}

impl<K: Kem> ZeroizeOnDrop for SecretKey<K> {}

impl<K: Kem> fmt::Debug for SecretKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKey({})", K::NAME)
    }
}

/// A well-formed ciphertext of the set `K`.
#[derive(Clone)]
pub struct Ciphertext<K: ParameterSet>(K::CiphertextBytes);

impl<K: ParameterSet> Ciphertext<K> {
    /// Checks the length and padding of an encoded ciphertext, and copies it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        K::PARAMS.check_ciphertext(bytes)?;
        let mut ciphertext = K::BLANK_CIPHERTEXT;
        ciphertext.as_mut().copy_from_slice(bytes);
        Ok(Self(ciphertext))
    }

    /// The ciphertext's encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }
}

/// The conversions, comparison and one-line `Debug` of a public byte string.
macro_rules! public_bytes {
    ($type:ident: $bound:ident) => {
        impl<K: $bound> AsRef<[u8]> for $type<K> {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl<K: $bound> TryFrom<&[u8]> for $type<K> {
            type Error = Error;

            fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                Self::from_bytes(bytes)
            }
        }

        impl<K: $bound> PartialEq for $type<K> {
            fn eq(&self, other: &Self) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }

        impl<K: $bound> Eq for $type<K> {}

        impl<K: $bound> fmt::Debug for $type<K> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(
                    f,
                    "{}({}, {} bytes)",
                    stringify!($type),
                    K::INFO.name,
                    self.as_bytes().len()
                )
            }
        }
    };
}
public_bytes!(PublicKey: Kem);
public_bytes!(Ciphertext: ParameterSet);
