//! The `pkcs8` and `spki` crates' traits, in terms of [`KeyFile`].

use alloc::string::String;
#[cfg(feature = "std")]
use std::path::Path;

use pkcs8::{Document, LineEnding, SecretDocument, spki};
use zeroize::Zeroizing;

use super::{Identified, KeyFile, encode_pem};
#[cfg(feature = "std")]
use super::{Key, KeyFileError, disk};
use crate::keys::{PublicKey, SecretKey};

/// Replaces the traits' own writers, which truncate a file in place and leave its mode as it was.
macro_rules! writers {
    ($library:ident: $pem:ident -> $text:ty, $der_file:ident $pem_file:ident) => {
        fn $pem(&self, ending: LineEnding) -> $library::Result<$text> {
            Ok(encode_pem(self, None, ending)?)
        }

        #[cfg(feature = "std")]
        fn $der_file(&self, path: impl AsRef<Path>) -> $library::Result<()> {
            Ok(disk::replace(path.as_ref(), Self::KIND, &self.to_der()?)
                .map_err(KeyFileError::Io)?)
        }

        #[cfg(feature = "std")]
        fn $pem_file(&self, path: impl AsRef<Path>, ending: LineEnding) -> $library::Result<()> {
            let pem = self.$pem(ending)?;
            Ok(disk::replace(path.as_ref(), Self::KIND, pem.as_bytes())
                .map_err(KeyFileError::Io)?)
        }
    };
}

impl<K: Identified> pkcs8::EncodePublicKey for PublicKey<K> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        Ok(self.to_der()?.try_into()?)
    }

    writers!(spki: to_public_key_pem -> String,
        write_public_key_der_file write_public_key_pem_file);
}

impl<K: Identified> pkcs8::EncodePrivateKey for SecretKey<K> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        Ok(self.to_der()?.as_slice().try_into()?)
    }

    writers!(pkcs8: to_pkcs8_pem -> Zeroizing<String>, write_pkcs8_der_file write_pkcs8_pem_file);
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
        fn $der_file(path: impl AsRef<Path>) -> $library::Result<Self> {
            Ok(Self::read_der_file(path)?)
        }

        #[cfg(feature = "std")]
        fn $pem_file(path: impl AsRef<Path>) -> $library::Result<Self> {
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
