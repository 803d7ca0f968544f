//! Key files: SPKI for public keys and PKCS#8 for secret keys, in DER or PEM.

mod der;
#[cfg(feature = "std")]
mod disk;
mod error;
mod identify;
mod kind;
mod pem;
mod read;
mod traits;

use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::path::Path;

use pkcs8::LineEnding;
use zeroize::Zeroizing;

use crate::error::Error;
use crate::keys::{PublicKey, SecretKey};
use crate::scheme::info::Info;
use crate::scheme::key_files::KeyFormat;
pub use error::KeyFileError;
use identify::Identified;
use kind::{Key, Kind};

/// A key that can be stored as SPKI, if it is public, or as unencrypted PKCS#8, if it is secret.
///
/// The readers take every format that the key's scheme knows, and check the key as import does. A
/// key by type refuses a file of any other set; a key by name takes its set from the file. Input
/// over 4 MiB is refused before it is decoded. Only sets with an object identifier can be written.
///
/// The same keys implement the [`pkcs8`] crate's traits, whose errors say less and name no path.
/// Their writers are as careful as these, but replace a file that exists.
pub trait KeyFile: Key {
    /// `Vec<u8>`, wrapped in `Zeroizing` for a secret key.
    type Der: From<Vec<u8>> + AsRef<[u8]>;
    /// `String`, wrapped in `Zeroizing` for a secret key.
    type Pem: From<String> + AsRef<[u8]>;

    /// Encodes the key as DER, in its set's default format.
    fn to_der(&self) -> Result<Self::Der, KeyFileError> {
        encode(self, None)
    }

    /// Encodes the key as DER, in a format that its scheme's module names.
    fn to_der_as(&self, format: KeyFormat) -> Result<Self::Der, KeyFileError> {
        encode(self, Some(format))
    }

    /// Encodes the key as PEM with LF line endings, in its set's default format.
    fn to_pem(&self) -> Result<Self::Pem, KeyFileError> {
        encode_pem(self, None, LineEnding::LF)
    }

    /// Encodes the key as PEM with LF line endings, in a format that its scheme's module names.
    fn to_pem_as(&self, format: KeyFormat) -> Result<Self::Pem, KeyFileError> {
        encode_pem(self, Some(format), LineEnding::LF)
    }

    /// Decodes and checks a key in DER.
    fn from_der(der: &[u8]) -> Result<Self, KeyFileError> {
        read::from_der(der)
    }

    /// Decodes and checks the one key of this kind in some PEM.
    ///
    /// It skips other text, and blocks with another label, algorithm or, by type, set. It takes any
    /// line endings and widths, a UTF-8 byte-order mark, and white space around each line.
    fn from_pem(pem: impl AsRef<[u8]>) -> Result<Self, KeyFileError> {
        read::from_pem(pem.as_ref())
    }

    /// Reads a DER file, and wipes its bytes afterwards. An error names the path.
    #[cfg(feature = "std")]
    fn read_der_file(path: impl AsRef<Path>) -> Result<Self, KeyFileError> {
        let path = path.as_ref();
        disk::read(path, read::from_der).map_err(|error| error.at(path))
    }

    /// Reads a PEM file, and wipes the text afterwards. An error names the path.
    #[cfg(feature = "std")]
    fn read_pem_file(path: impl AsRef<Path>) -> Result<Self, KeyFileError> {
        let path = path.as_ref();
        disk::read(path, read::from_pem).map_err(|error| error.at(path))
    }

    /// Writes a new PEM file whole or not at all, and syncs it. It fails if the path exists, and an
    /// error names the path. On Unix, a secret key's file has mode 0600.
    #[cfg(feature = "std")]
    fn write_pem_file(&self, path: impl AsRef<Path>) -> Result<(), KeyFileError> {
        create_pem(self, None, path.as_ref())
    }

    /// The same, in a format that the scheme's module names.
    #[cfg(feature = "std")]
    fn write_pem_file_as(
        &self,
        path: impl AsRef<Path>,
        format: KeyFormat,
    ) -> Result<(), KeyFileError> {
        create_pem(self, Some(format), path.as_ref())
    }
}

fn encode<K: KeyFile>(key: &K, format: Option<KeyFormat>) -> Result<K::Der, KeyFileError> {
    let (set, bytes) = key.contents();
    let (oid, format) = identify::for_writing(set, format)?;
    Ok(der::encode(K::KIND, oid, format, bytes)?.into())
}

fn encode_pem<K: KeyFile>(
    key: &K,
    format: Option<KeyFormat>,
    ending: LineEnding,
) -> Result<K::Pem, KeyFileError> {
    Ok(pem::encode(K::KIND.label(), ending, encode(key, format)?.as_ref())?.into())
}

#[cfg(feature = "std")]
fn create_pem<K: KeyFile>(
    key: &K,
    format: Option<KeyFormat>,
    path: &Path,
) -> Result<(), KeyFileError> {
    encode_pem(key, format, LineEnding::LF)
        .and_then(|pem| Ok(disk::create(path, K::KIND, pem.as_ref())?))
        .map_err(|error| error.at(path))
}

macro_rules! key_files {
    ($($type:ident: $kind:ident, $der:ty, $pem:ty;)*) => {$(
        impl<K: Identified> KeyFile for $type<K> {
            type Der = $der;
            type Pem = $pem;
        }

        impl<K: Identified> Key for $type<K> {
            type Set = K;

            const KIND: Kind = Kind::$kind;

            fn contents(&self) -> (&'static Info, &[u8]) {
                (self.set.info(), self.as_bytes())
            }

            fn from_contents(set: K, key: &[u8]) -> Result<Self, Error> {
                Self::import(set, set.backend(), key.into())
            }
        }
    )*};
}
key_files! {
    PublicKey: Public, Vec<u8>, String;
    SecretKey: Secret, Zeroizing<Vec<u8>>, Zeroizing<String>;
}
