//! The operations of a parameter set and of its keys.

#[cfg(feature = "alloc")]
use alloc::borrow::Cow;
use core::any::Any;
use core::panic::RefUnwindSafe;

use codekem_gf::Backend;

use super::info::Info;
use crate::error::Error;
use crate::random::Random;

pub(crate) const NO_BORROWING: &str = "its keys cannot be used in the caller's memory";
const NO_HEAP: &str = "this needs the scheme's cargo feature `alloc`";

/// A set's plain data, and the one operation that needs nothing more.
///
/// It is apart from [`Scheme`] so that a program which only encapsulates links no decoder.
pub trait Parameters: Any + Sync + RefUnwindSafe {
    /// What the set declares.
    fn info(&self) -> &Info;

    /// Encapsulates to an encoded key, without allocating, as [`Public::encapsulate`] does.
    fn encapsulate(
        &self,
        _backend: Backend,
        _public: &[u8],
        _random: &mut Random<'_>,
        _ciphertext: &mut [u8],
        _shared: &mut [u8],
    ) -> Result<(), Error> {
        Err(self.info().unsupported(NO_BORROWING))
    }
}

/// A set that is bound to its field.
///
/// Each operation wipes the stack that it used. One that fails or unwinds writes no secret. The
/// defaults refuse, for a scheme that lacks an operation or was built without its heap.
pub trait Scheme: Sync + RefUnwindSafe {
    /// What the set declares.
    fn info(&self) -> &Info;

    /// Generates a key pair. Fails only if `random` does.
    #[cfg(feature = "alloc")]
    fn generate(&'static self, _backend: Backend, _random: &mut Random<'_>) -> Result<Pair, Error> {
        Err(self.info().unsupported(NO_HEAP))
    }

    /// Prepares a public key, and keeps its bytes.
    #[cfg(feature = "alloc")]
    fn import_public(
        &'static self,
        _backend: Backend,
        _bytes: Cow<'_, [u8]>,
    ) -> Result<Shared<dyn Public>, Error> {
        Err(self.info().unsupported(NO_HEAP))
    }

    /// Checks and prepares a secret key.
    #[cfg(feature = "alloc")]
    fn import_secret(
        &'static self,
        _backend: Backend,
        _bytes: &[u8],
    ) -> Result<Shared<dyn Secret>, Error> {
        Err(self.info().unsupported(NO_HEAP))
    }

    /// Writes the encodings of a new key pair. By default it copies them from owned keys.
    #[cfg_attr(not(feature = "alloc"), allow(unused_variables))]
    fn generate_into(
        &'static self,
        backend: Backend,
        random: &mut Random<'_>,
        public: &mut [u8],
        secret: &mut [u8],
    ) -> Result<(), Error> {
        #[cfg(not(feature = "alloc"))]
        return Err(self.info().unsupported(NO_HEAP));
        #[cfg(feature = "alloc")]
        self.generate(backend, random).map(|pair| {
            public.copy_from_slice(pair.0.as_bytes());
            secret.copy_from_slice(pair.1.as_bytes());
        })
    }

    /// Makes import's checks on an encoded secret key, without allocating.
    fn check_secret(&self, _backend: Backend, _secret: &[u8]) -> Result<(), Error> {
        Err(self.info().unsupported(NO_BORROWING))
    }

    /// Decapsulates with an encoded secret key, without allocating or checking it.
    fn decapsulate(
        &self,
        _backend: Backend,
        _secret: &[u8],
        _ciphertext: &[u8],
        _shared: &mut [u8],
    ) -> Result<(), Error> {
        Err(self.info().unsupported(NO_BORROWING))
    }
}

/// The pointer through which clones share a key: `Arc`, or `Rc` on a processor without atomics.
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub type Shared<T> = alloc::sync::Arc<T>;
/// The pointer through which clones share a key: `Arc`, or `Rc` on a processor without atomics.
#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
pub type Shared<T> = alloc::rc::Rc<T>;

/// `Send + Sync` wherever [`Shared`] is, so that a secret key may hold its public key in one.
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub trait Shareable: Send + Sync {}
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
impl<T: Send + Sync> Shareable for T {}
/// Without atomics, no key crosses threads.
#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
pub trait Shareable {}
#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
impl<T> Shareable for T {}

/// A public key and its secret key.
#[cfg(feature = "alloc")]
pub type Pair = (Shared<dyn Public>, Shared<dyn Secret>);

/// A prepared public key. It remembers its set and its back end.
#[cfg(feature = "alloc")]
pub trait Public: Any + Send + Sync + RefUnwindSafe {
    /// The key's encoding.
    fn as_bytes(&self) -> &[u8];

    /// Writes a ciphertext and its secret. Fails only if `random` does.
    fn encapsulate(
        &self,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error>;
}

/// A prepared secret key, wiped on drop. It remembers its set and its back end.
#[cfg(feature = "alloc")]
pub trait Secret: Any + Shareable + RefUnwindSafe {
    /// The key's encoding.
    fn as_bytes(&self) -> &[u8];

    /// Rebuilds the public key.
    fn public_key(&self) -> Result<Shared<dyn Public>, Error>;

    /// Fails just when [`public_key`](Self::public_key) would, perhaps for less work.
    fn check_has_public_key(&self) -> Result<(), Error> {
        self.public_key().map(drop)
    }

    /// Writes a ciphertext's secret. Only a scheme that rejects explicitly may fail.
    fn decapsulate(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error>;
}
