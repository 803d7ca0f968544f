//! The `pkcs8` and `spki` crates' traits, in terms of [`KeyFile`].

use pkcs8::{Document, SecretDocument, spki};

use super::{Identified, KeyFile};
use crate::keys::{PublicKey, SecretKey};

impl<K: Identified> pkcs8::EncodePublicKey for PublicKey<K> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        Ok(self.to_der()?.try_into()?)
    }
}

impl<K: Identified> pkcs8::EncodePrivateKey for SecretKey<K> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        Ok(self.to_der()?.as_slice().try_into()?)
    }
}

/// Replaces the traits' own readers, which have no size limit and refuse a second final newline.
macro_rules! readers {
    ($library:ident: $der:ident $pem:ident $der_file:ident $pem_file:ident) => {
        fn $der(der: &[u8]) -> $library::Result<Self> {
            Ok(Self::from_der(der)?)
        }

        fn $pem(pem: &str) -> $library::Result<Self> {
            Ok(Self::from_pem(pem)?)
        }

        #[cfg(feature = "std")]
        fn $der_file(path: impl AsRef<std::path::Path>) -> $library::Result<Self> {
            Self::$der(&super::read_file(path.as_ref())?.0)
        }

        #[cfg(feature = "std")]
        fn $pem_file(path: impl AsRef<std::path::Path>) -> $library::Result<Self> {
            Ok(Self::read_pem_file(path)?)
        }
    };
}

impl<K: Identified> pkcs8::DecodePublicKey for PublicKey<K> {
    readers!(spki: from_public_key_der from_public_key_pem
        read_public_key_der_file read_public_key_pem_file);
}

impl<K: Identified> pkcs8::DecodePrivateKey for SecretKey<K> {
    readers!(pkcs8: from_pkcs8_der from_pkcs8_pem read_pkcs8_der_file read_pkcs8_pem_file);
}
