//! Parameter sets chosen by type.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};
use core::panic::{RefUnwindSafe, UnwindSafe};

use codekem_gf::Backend;
#[cfg(feature = "alloc")]
use rand_core::CryptoRng;
use rand_core::TryCryptoRng;

use crate::error::{Error, Failure};
use crate::keys::{self, Ciphertext, Set, Storage};
#[cfg(feature = "alloc")]
use crate::keys::{PublicKey, SecretKey, SharedSecret};
#[cfg(feature = "alloc")]
use crate::random::infallible;
use crate::random::random;
use crate::scheme::info::Info;
use crate::scheme::table::Row;

/// A key encapsulation mechanism: the marker type of one parameter set.
///
/// Its keys and ciphertexts are `PublicKey<Self>`, `SecretKey<Self>` and [`Ciphertext<Self>`].
pub trait Kem: Copy + Default + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    /// The type of its scheme's parameters, by which a bound can name the scheme.
    type Params: 'static;
    /// Why decapsulation can fail: `Infallible` if it cannot, and otherwise [`Error`].
    type Failure: Failure;
    /// An array as long as a ciphertext.
    #[doc(hidden)]
    type CiphertextBytes: Storage;

    /// The scheme's own numbers.
    #[doc(hidden)]
    const PARAMS: &'static Self::Params;
    /// What the set declares.
    #[doc(hidden)]
    const INFO: Info;
    /// The set's row in its scheme's table.
    #[doc(hidden)]
    const ROW: Row;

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
    /// The bytes in a seed for `from_seed`.
    const SEED_LEN: usize = Self::INFO.seed_len;

    /// Generates a key pair.
    #[cfg(feature = "alloc")]
    fn generate<R: CryptoRng + ?Sized>(rng: &mut R) -> (PublicKey<Self>, SecretKey<Self>) {
        Self::generate_on(Backend::best(), rng)
    }

    /// Generates a key pair that runs on the given back end.
    #[cfg(feature = "alloc")]
    fn generate_on<R: CryptoRng + ?Sized>(
        backend: Backend,
        rng: &mut R,
    ) -> (PublicKey<Self>, SecretKey<Self>) {
        infallible(keys::generate(Self::default(), backend, &mut random(rng)))
    }

    /// Generates a key pair with a generator that can fail, which gives [`Error::Random`].
    #[cfg(feature = "alloc")]
    fn try_generate<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        keys::generate(Self::default(), Backend::best(), &mut random(rng))
    }

    /// Generates a key pair with the system's generator, and fails only if that does.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    fn generate_with_sys_rng() -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        Self::try_generate(&mut getrandom::SysRng)
    }

    /// Writes a new key pair into buffers of exactly the keys' lengths, and wipes its own copy of
    /// the secret. On failure it writes nothing. Without `alloc`, a scheme that needs the heap for
    /// this gives [`Error::Unsupported`].
    fn generate_into<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
        public: &mut [u8],
        secret: &mut [u8],
    ) -> Result<(), Error> {
        keys::generate_into(Self::ROW, Backend::best(), &mut random(rng), public, secret)
    }

    /// The key pair that a generator would give if it produced `seed`, whose bytes must be secret
    /// and uniformly random. It fails only if their number is not `SEED_LEN`.
    #[cfg(feature = "alloc")]
    fn from_seed(seed: &[u8]) -> Result<(PublicKey<Self>, SecretKey<Self>), Error> {
        keys::from_seed(Self::default(), seed)
    }

    /// The same as [`PublicKey::encapsulate`].
    #[cfg(feature = "alloc")]
    fn encapsulate<R: CryptoRng + ?Sized>(
        public: &PublicKey<Self>,
        rng: &mut R,
    ) -> (Ciphertext<Self>, SharedSecret) {
        public.encapsulate(rng)
    }

    /// The same as [`SecretKey::decapsulate`].
    #[cfg(feature = "alloc")]
    fn decapsulate(
        secret: &SecretKey<Self>,
        ciphertext: &Ciphertext<Self>,
    ) -> Result<SharedSecret, Self::Failure> {
        secret.decapsulate(ciphertext)
    }
}

impl<K: Kem> Set for K {
    type Received = Ciphertext<K>;
    type Failure = K::Failure;
    type Bytes = K::CiphertextBytes;

    #[inline(always)]
    fn row(self) -> Row {
        K::ROW
    }

    fn backend(self) -> Backend {
        Backend::best()
    }
}

#[cfg(feature = "alloc")]
impl<K: Kem> PublicKey<K> {
    /// Checks and copies an encoded key. `try_from` takes over a `Vec` or `Box` without a copy.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_on(Backend::best(), bytes)
    }

    /// Checks and copies an encoded key, to run on the given back end.
    pub fn from_bytes_on(backend: Backend, bytes: &[u8]) -> Result<Self, Error> {
        Self::import(K::default(), backend, bytes.into())
    }
}

#[cfg(feature = "alloc")]
impl<K: Kem> SecretKey<K> {
    /// Checks and prepares an encoded key. Only a set that
    /// [`checks_secret_keys`](crate::Properties::checks_secret_keys) can notice all damage.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_on(Backend::best(), bytes)
    }

    /// Checks and prepares an encoded key, to run on the given back end.
    pub fn from_bytes_on(backend: Backend, bytes: &[u8]) -> Result<Self, Error> {
        Self::import(K::default(), backend, bytes)
    }
}

impl<K: Kem> Ciphertext<K> {
    /// Checks the length and padding of an encoded ciphertext, and copies it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::import(K::default(), bytes)
    }
}

impl<K: Kem> TryFrom<&[u8]> for Ciphertext<K> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(bytes)
    }
}

#[cfg(feature = "alloc")]
macro_rules! public_key_from {
    ($($bytes:ty: $convert:expr),*) => {$(
        /// It checks the key, and copies it only if it is borrowed.
        impl<K: Kem> TryFrom<$bytes> for PublicKey<K> {
            type Error = Error;

            fn try_from(bytes: $bytes) -> Result<Self, Error> {
                Self::import(K::default(), Backend::best(), $convert(bytes).into())
            }
        }
    )*};
}
#[cfg(feature = "alloc")]
public_key_from!(&[u8]: core::convert::identity, Vec<u8>: core::convert::identity, Box<[u8]>: Vec::from);
