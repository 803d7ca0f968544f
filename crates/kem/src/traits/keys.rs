//! The keys behind the RustCrypto traits.

use alloc::boxed::Box;
#[cfg(not(target_has_atomic = "ptr"))]
use core::cell::OnceCell;

use hybrid_array::{Array, ArraySize};
use kem::{
    Ciphertext, Encapsulate, InvalidKey, Key, KeyExport, KeySizeUser, SharedKey, TryKeyInit,
};
use rand_core::{CryptoRng, TryCryptoRng};
use zeroize::Zeroizing;

use crate::error::Error;
use crate::keys::{PublicKey, SecretKey};
use crate::random::infallible;
use crate::typed::Kem;

#[cfg(target_has_atomic = "ptr")]
type OnceBox<T> = once_cell::race::OnceBox<T>;
#[cfg(not(target_has_atomic = "ptr"))]
type OnceBox<T> = OnceCell<Box<T>>;

/// A set that implements [`kem::Kem`], and the lengths of its keys as types.
pub trait Sizes: Kem + kem::Kem<EncapsulationKey = EncapsulationKey<Self>> {
    /// The bytes in a public key.
    type PublicKeySize: ArraySize;
    /// The bytes in a secret key.
    type SecretKeySize: ArraySize;
}

/// A public key. Its clones share one copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncapsulationKey<K: Kem>(PublicKey<K>);

impl<K: Sizes> From<PublicKey<K>> for EncapsulationKey<K> {
    fn from(public: PublicKey<K>) -> Self {
        Self(public)
    }
}

impl<K: Sizes> AsRef<PublicKey<K>> for EncapsulationKey<K> {
    fn as_ref(&self) -> &PublicKey<K> {
        &self.0
    }
}

impl<K: Sizes> Encapsulate for EncapsulationKey<K> {
    type Kem = K;

    fn encapsulate_with_rng<R>(&self, rng: &mut R) -> (Ciphertext<K>, SharedKey<K>)
    where
        R: CryptoRng + ?Sized,
    {
        let mut results = (Array::default(), Array::default());
        infallible(self.0.encapsulate_into(rng, &mut results.0, &mut results.1));
        results
    }
}

impl<K: Sizes> KeySizeUser for EncapsulationKey<K> {
    type KeySize = K::PublicKeySize;
}

impl<K: Sizes> TryKeyInit for EncapsulationKey<K> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        PublicKey::from_bytes(key).map(Self).or(Err(InvalidKey))
    }
}

impl<K: Sizes> KeyExport for EncapsulationKey<K> {
    fn to_bytes(&self) -> Key<Self> {
        export(self.0.as_bytes())
    }
}

/// An encoding as an array, made in place because it can be a megabyte.
#[inline(always)]
pub fn export<N: ArraySize>(bytes: &[u8]) -> Array<u8, N> {
    let mut array = Array::default();
    array.copy_from_slice(bytes);
    array
}

/// A secret key, and its public key once that has been needed.
pub struct LazyPair<K: Sizes> {
    pub secret: SecretKey<K>,
    public: OnceBox<EncapsulationKey<K>>,
}

impl<K: Sizes> LazyPair<K> {
    pub fn import(secret: SecretKey<K>) -> Result<Self, Error> {
        secret.key.check_has_public_key()?;
        Ok(Self { secret, public: OnceBox::new() })
    }

    pub fn from_seed(seed: &[u8]) -> Self {
        let (public, secret) = <K as Kem>::from_seed(seed).expect("the seed has the right length");
        let pair = Self { secret, public: OnceBox::new() };
        pair.public.get_or_init(|| Box::new(public.into()));
        pair
    }

    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Zeroizing::new(alloc::vec![0; K::INFO.seed_len]);
        rng.try_fill_bytes(&mut seed)?;
        Ok(Self::from_seed(&seed))
    }

    pub fn public(&self) -> &EncapsulationKey<K> {
        self.public.get_or_init(|| {
            Box::new(self.secret.public_key().expect("import found that there is one").into())
        })
    }

    pub fn shared_key(&self, ciphertext: &[u8]) -> Result<SharedKey<K>, Error> {
        let mut shared = Array::default();
        self.secret.decapsulate_into(ciphertext, &mut shared)?;
        Ok(shared)
    }
}
