//! Between values by type and by name. A converted key shares its copy, and keeps its back end.

use super::algorithm::{Algorithm, Catalog};
use crate::error::Error;
use crate::keys::{Ciphertext, PublicKey, SecretKey};
use crate::typed::Kem;

impl<K: Kem, C: Catalog> From<K> for Algorithm<C> {
    fn from(_: K) -> Self {
        Self::new(K::ROW)
    }
}

fn marker<K: Kem, C: Catalog>(set: Algorithm<C>) -> Result<K, Error> {
    let other = Error::OtherSet { expected: K::NAME, found: set.name() };
    (set.name() == K::NAME).then(K::default).ok_or(other)
}

macro_rules! conversions {
    ($($type:ident: |$value:ident, $set:ident| $moved:expr;)*) => {$(
        impl<C: Catalog> $type<Algorithm<C>> {
            /// The parameter set that it belongs to.
            pub fn algorithm(&self) -> Algorithm<C> {
                self.set
            }
        }

        impl<K: Kem, C: Catalog> From<$type<K>> for $type<Algorithm<C>> {
            fn from($value: $type<K>) -> Self {
                let $set = $value.set.into();
                $moved
            }
        }

        /// A value of another set gives [`Error::OtherSet`].
        impl<K: Kem, C: Catalog> TryFrom<$type<Algorithm<C>>> for $type<K> {
            type Error = Error;

            fn try_from($value: $type<Algorithm<C>>) -> Result<Self, Error> {
                let $set = marker($value.set)?;
                Ok($moved)
            }
        }
    )*};
}
conversions! {
    PublicKey: |public, set| Self { set, key: public.key };
    SecretKey: |secret, set| Self { set, key: secret.key };
    Ciphertext: |ciphertext, set| Self::copied(set, ciphertext.as_bytes());
}
