//! The RustCrypto traits, which [`rustcrypto!`](crate::rustcrypto!) gives to a scheme.
//!
//! The orphan rule puts a marker's impls in its scheme's crate. `kem` has a blanket impl of
//! `FromSeed`, beside which ours is allowed only if the secret key's type is defined there too.

mod keys;

pub use kem;
pub use keys::{EncapsulationKey, LazyPair, Sizes, export};

/// Defines a scheme's module `rustcrypto`, if the `kem` feature is on.
#[doc(hidden)]
#[macro_export]
macro_rules! rustcrypto {
    () => {
        /// The RustCrypto [`kem`](rustcrypto::kem) traits, for the sets whose lengths
        /// `hybrid-array` has.
        ///
        /// Their markers implement `kem::Kem` with the two key types here, which convert from our
        /// own. A set that can refuse a ciphertext of the right length has `TryDecapsulate` but not
        /// `Decapsulate`.
        ///
        /// The traits return plain arrays, which are not wiped. `KeyExport::to_bytes` puts a whole
        /// public key on the stack, perhaps more than once, and **with a key of a megabyte can
        /// overflow a thread's 2 MiB**; `as_ref().as_bytes()` does not.
        pub mod rustcrypto {
            pub use $crate::traits::{EncapsulationKey, Sizes, kem};
            use $crate::{Error, SecretKey, rand_core::TryCryptoRng, traits::LazyPair};

            /// A secret key. Unless it was generated, it rebuilds its public key when first asked.
            pub struct DecapsulationKey<K: Sizes>(pub(crate) LazyPair<K>);

            /// It refuses a key that has no public key, because `Decapsulator` cannot fail later.
            impl<K: Sizes> TryFrom<SecretKey<K>> for DecapsulationKey<K> {
                type Error = Error;

                fn try_from(secret: SecretKey<K>) -> Result<Self, Error> {
                    LazyPair::import(secret).map(Self)
                }
            }

            impl<K: Sizes> AsRef<SecretKey<K>> for DecapsulationKey<K> {
                fn as_ref(&self) -> &SecretKey<K> {
                    &self.0.secret
                }
            }

            impl<K: Sizes> kem::Generate for DecapsulationKey<K> {
                fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
                    LazyPair::generate(rng).map(Self)
                }
            }

            impl<K: Sizes> kem::Decapsulator for DecapsulationKey<K> {
                type Kem = K;

                fn encapsulation_key(&self) -> &EncapsulationKey<K> {
                    self.0.public()
                }
            }

            impl<K: Sizes> kem::KeySizeUser for DecapsulationKey<K> {
                type KeySize = K::SecretKeySize;
            }

            impl<K: Sizes> kem::TryKeyInit for DecapsulationKey<K> {
                fn new(key: &kem::Key<Self>) -> Result<Self, kem::InvalidKey> {
                    SecretKey::from_bytes(key).and_then(Self::try_from).or(Err(kem::InvalidKey))
                }
            }

            impl<K: Sizes> kem::KeyExport for DecapsulationKey<K> {
                fn to_bytes(&self) -> kem::Key<Self> {
                    $crate::traits::export(self.0.secret.as_bytes())
                }
            }

            impl<K: Sizes> $crate::zeroize::ZeroizeOnDrop for DecapsulationKey<K> {}

            impl<K: Sizes> core::fmt::Debug for DecapsulationKey<K> {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.debug_tuple("DecapsulationKey").field(&self.0.secret).finish()
                }
            }
        }
    };
    (@size $marker:ident.$len:ident) => {
        <[u8; <$marker as $crate::Kem>::INFO.$len] as kem::common::array::AssocArraySize>::Size
    };
    (@Decapsulate $marker:ident) => {
        assert!(<$marker as $crate::Kem>::INFO.takes_any_ciphertext());

        impl kem::Decapsulate for DecapsulationKey<$marker> {
            fn decapsulate(&self, ciphertext: &kem::Ciphertext<$marker>) -> kem::SharedKey<$marker> {
                self.0.shared_key(ciphertext).expect("this set takes any ciphertext")
            }
        }
    };
    (@TryDecapsulate $marker:ident) => {
        type Outcome = Result<kem::SharedKey<$marker>, $crate::Error>;

        impl kem::TryDecapsulate for DecapsulationKey<$marker> {
            type Error = $crate::Error;

            fn try_decapsulate(&self, ciphertext: &kem::Ciphertext<$marker>) -> Outcome {
                self.0.shared_key(ciphertext)
            }

            fn try_decapsulate_slice(&self, ciphertext: &[u8]) -> Outcome {
                self.0.shared_key(ciphertext)
            }
        }
    };
    ($marker:ident, $mode:ident) => {
        use super::rustcrypto::{DecapsulationKey, EncapsulationKey, Sizes, kem};

        impl Sizes for $marker {
            type PublicKeySize = $crate::rustcrypto!(@size $marker.public_key_len);
            type SecretKeySize = $crate::rustcrypto!(@size $marker.secret_key_len);
        }

        impl kem::Kem for $marker {
            type DecapsulationKey = DecapsulationKey<Self>;
            type EncapsulationKey = EncapsulationKey<Self>;
            type SharedKeySize = $crate::rustcrypto!(@size $marker.shared_secret_len);
            type CiphertextSize = $crate::rustcrypto!(@size $marker.ciphertext_len);
        }

        impl kem::FromSeed for $marker {
            type SeedSize = $crate::rustcrypto!(@size $marker.seed_len);

            fn from_seed(seed: &kem::Seed<Self>) -> (DecapsulationKey<Self>, EncapsulationKey<Self>) {
                let pair = $crate::traits::LazyPair::from_seed(seed);
                let public = pair.public().clone();
                (DecapsulationKey(pair), public)
            }
        }

        $crate::rustcrypto!(@$mode $marker);
    };
}
