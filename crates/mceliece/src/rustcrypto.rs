//! The RustCrypto [`kem`] traits, for the 20 current sets.
//!
//! Each marker type implements [`kem::Kem`] with the two key types here, which convert from this
//! crate's own. Size 6960119 refuses bad ciphertext padding, so its keys have [`TryDecapsulate`]
//! but not [`Decapsulate`].
//!
//! ```
//! # #[cfg(feature = "mceliece348864f")] {
//! use codekem_mceliece::Mceliece348864f;
//! use kem::{Decapsulate, Encapsulate, Kem};
//! # let mut rng = codekem_testkit::FastRng(1);
//!
//! let (secret, public) = Mceliece348864f::generate_keypair_from_rng(&mut rng);
//! let (ciphertext, sent) = public.encapsulate_with_rng(&mut rng);
//! assert_eq!(secret.decapsulate(&ciphertext), sent);
//! # }
//! ```
//!
//! The traits return plain arrays, which are not wiped. [`KeyExport::to_bytes`] puts a whole public
//! key on the stack, up to 1.4 MB; `as_ref().as_bytes()` does not.
// A build may enable none of the sets that need some of these.
#![allow(unused_imports, dead_code)]

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use codekem_kem::rand_core::{CryptoRng, TryCryptoRng};
use codekem_kem::scheme::infallible;
use codekem_kem::{Error, Kem, ParameterSet, PublicKey, SecretKey};
use hybrid_array::sizes::*;
use hybrid_array::{Array, ArraySize, typenum::Unsigned};
pub use kem;
use kem::{
    Ciphertext, Decapsulate, Decapsulator, Encapsulate, FromSeed, Generate, InvalidKey, Key,
    KeyExport, KeySizeUser, SharedKey, TryDecapsulate, TryKeyInit,
};
use once_cell::race::OnceBox;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::params::{HASH_LEN, Params};

/// A set that implements [`kem::Kem`], and the lengths of its keys as types.
pub trait Sizes:
    ParameterSet<Params = Params> + kem::Kem<EncapsulationKey = EncapsulationKey<Self>>
{
    /// The bytes in a public key.
    type PublicKeySize: ArraySize;
    /// The bytes in a secret key.
    type SecretKeySize: ArraySize;
}

/// A public key. Its clones share one copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncapsulationKey<K: Kem>(Arc<PublicKey<K>>);

impl<K: Sizes> From<PublicKey<K>> for EncapsulationKey<K> {
    fn from(public: PublicKey<K>) -> Self {
        Self(Arc::new(public))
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

/// A secret key. Unless it was generated, it rebuilds its public key when first asked for it.
pub struct DecapsulationKey<K: Kem> {
    secret: SecretKey<K>,
    public: OnceBox<EncapsulationKey<K>>,
}

impl<K: Sizes> DecapsulationKey<K> {
    fn from_seed(seed: &[u8; HASH_LEN]) -> Self {
        let (public, secret) = <K as Kem>::from_seed(seed).expect("the seed has the right length");
        Self { secret, public: OnceBox::with_value(Box::new(public.into())) }
    }

    fn shared_key(&self, ciphertext: &[u8]) -> Result<SharedKey<K>, Error> {
        let mut shared = Array::default();
        self.secret.decapsulate_into(ciphertext, &mut shared)?;
        Ok(shared)
    }
}

/// It refuses a damaged key that has no public key, because [`Decapsulator`] cannot fail later.
impl<K: Sizes> TryFrom<SecretKey<K>> for DecapsulationKey<K> {
    type Error = Error;

    fn try_from(secret: SecretKey<K>) -> Result<Self, Error> {
        secret.inner().check_has_public_key(K::PARAMS)?;
        Ok(Self { secret, public: OnceBox::new() })
    }
}

impl<K: Sizes> AsRef<SecretKey<K>> for DecapsulationKey<K> {
    fn as_ref(&self) -> &SecretKey<K> {
        &self.secret
    }
}

impl<K: Sizes> Generate for DecapsulationKey<K> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Zeroizing::new([0; HASH_LEN]);
        rng.try_fill_bytes(&mut *seed)?;
        Ok(Self::from_seed(&seed))
    }
}

impl<K: Sizes> Decapsulator for DecapsulationKey<K> {
    type Kem = K;

    fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        self.public.get_or_init(|| {
            Box::new(self.secret.public_key().expect("import found that there is one").into())
        })
    }
}

impl<K: Sizes> ZeroizeOnDrop for DecapsulationKey<K> {}

impl<K: Sizes> fmt::Debug for DecapsulationKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DecapsulationKey").field(&self.secret).finish()
    }
}

/// Import and export, in the specification's encodings.
macro_rules! encodings {
    ($($type:ident: $inner:ident, $size:ident;)*) => {$(
        impl<K: Sizes> KeySizeUser for $type<K> {
            type KeySize = K::$size;
        }

        impl<K: Sizes> TryKeyInit for $type<K> {
            fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
                $inner::from_bytes(key).ok().and_then(|key| key.try_into().ok()).ok_or(InvalidKey)
            }
        }

        impl<K: Sizes> KeyExport for $type<K> {
            fn to_bytes(&self) -> Key<Self> {
                let mut key = Key::<Self>::default();
                key.copy_from_slice(self.as_ref().as_bytes());
                key
            }
        }
    )*};
}
encodings! {
    EncapsulationKey: PublicKey, PublicKeySize;
    DecapsulationKey: SecretKey, SecretKeySize;
}

/// Each size gives its decapsulation trait and its keys' lengths; each set, its ciphertext's.
macro_rules! sets {
    ($($decapsulate:ident, $public:ty, $secret:ty { $($name:literal $set:ident $ciphertext:ty),* })*) => {$($(
        #[cfg(feature = $name)]
        const _: () = {
            use crate::$set;

            assert!(<$public>::USIZE == $set::INFO.public_key_len);
            assert!(<$secret>::USIZE == $set::INFO.secret_key_len);
            assert!(<$ciphertext>::USIZE == $set::INFO.ciphertext_len);

            impl Sizes for $set {
                type PublicKeySize = $public;
                type SecretKeySize = $secret;
            }

            impl kem::Kem for $set {
                type DecapsulationKey = DecapsulationKey<Self>;
                type EncapsulationKey = EncapsulationKey<Self>;
                type SharedKeySize = U32;
                type CiphertextSize = $ciphertext;
            }

            impl FromSeed for $set {
                type SeedSize = U32;

                fn from_seed(seed: &Array<u8, U32>) -> (DecapsulationKey<Self>, EncapsulationKey<Self>) {
                    let secret = DecapsulationKey::<Self>::from_seed(&seed.0);
                    let public = secret.encapsulation_key().clone();
                    (secret, public)
                }
            }

            sets!(@$decapsulate $set);
        };
    )*)*};
    (@Decapsulate $set:ident) => {
        impl Decapsulate for DecapsulationKey<$set> {
            fn decapsulate(&self, ciphertext: &Ciphertext<$set>) -> SharedKey<$set> {
                self.shared_key(ciphertext).expect("this size has no padding to refuse")
            }
        }
    };
    (@TryDecapsulate $set:ident) => {
        impl TryDecapsulate for DecapsulationKey<$set> {
            type Error = Error;

            fn try_decapsulate(&self, ciphertext: &Ciphertext<$set>) -> Result<SharedKey<$set>, Error> {
                self.shared_key(ciphertext)
            }
        }
    };
}
sets! {
    Decapsulate, U261120, U6492 {
        "mceliece348864" Mceliece348864 U96, "mceliece348864f" Mceliece348864f U96,
        "mceliece348864pc" Mceliece348864pc U128, "mceliece348864pcf" Mceliece348864pcf U128
    }
    Decapsulate, U524160, U13608 {
        "mceliece460896" Mceliece460896 U156, "mceliece460896f" Mceliece460896f U156,
        "mceliece460896pc" Mceliece460896pc U188, "mceliece460896pcf" Mceliece460896pcf U188
    }
    Decapsulate, U1044992, U13932 {
        "mceliece6688128" Mceliece6688128 U208, "mceliece6688128f" Mceliece6688128f U208,
        "mceliece6688128pc" Mceliece6688128pc U240, "mceliece6688128pcf" Mceliece6688128pcf U240
    }
    TryDecapsulate, U1047319, U13948 {
        "mceliece6960119" Mceliece6960119 U194, "mceliece6960119f" Mceliece6960119f U194,
        "mceliece6960119pc" Mceliece6960119pc U226, "mceliece6960119pcf" Mceliece6960119pcf U226
    }
    Decapsulate, U1357824, U14120 {
        "mceliece8192128" Mceliece8192128 U208, "mceliece8192128f" Mceliece8192128f U208,
        "mceliece8192128pc" Mceliece8192128pc U240, "mceliece8192128pcf" Mceliece8192128pcf U240
    }
}
