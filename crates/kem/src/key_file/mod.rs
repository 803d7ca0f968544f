//! Key files: SPKI for public keys and PKCS#8 for secret keys, in DER or PEM.

mod error;
mod traits;

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::{Decode, Encode, pem};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use zeroize::Zeroizing;

use crate::error::{Error, Part};
use crate::keys::{PublicKey, SecretKey, Set};
use crate::named::{Algorithm, Catalog};
use crate::scheme::info::Info;
use crate::typed::Kem;
use crate::wiped::{Wiped, coding};
pub use error::KeyFileError;
use error::LIMIT;

/// A key that can be stored as SPKI, if it is public, or as unencrypted PKCS#8, if it is secret.
///
/// Only sets with an object identifier have key files. A key by type refuses a file of any other
/// set; a key by name takes its set from the file. Input over 4 MiB is refused before it is decoded.
///
/// The same keys implement the [`pkcs8`] crate's traits, whose errors say less.
pub trait KeyFile: Sized {
    /// `Vec<u8>`, wrapped in `Zeroizing` for a secret key.
    type Der: From<Vec<u8>> + AsRef<[u8]>;
    /// `String`, wrapped in `Zeroizing` for a secret key.
    type Pem: From<String> + AsRef<[u8]>;

    #[doc(hidden)]
    const KIND: Kind;

    #[doc(hidden)]
    fn contents(&self) -> (&'static Info, &[u8]);

    #[doc(hidden)]
    fn from_contents(oid: ObjectIdentifier, key: Option<&[u8]>) -> Result<Self, KeyFileError>;

    /// Encodes the key as DER.
    fn to_der(&self) -> Result<Self::Der, KeyFileError> {
        let (set, key) = self.contents();
        Ok(Self::KIND.wrap(identifier(set)?, key).map_err(Self::KIND.der_error())?.into())
    }

    /// Encodes the key as PEM, with LF line endings.
    fn to_pem(&self) -> Result<Self::Pem, KeyFileError> {
        let (label, der) = (Self::KIND.label(), self.to_der()?);
        Ok(coding(|| pem::encode_string(label, pem::LineEnding::LF, der.as_ref()))?.into())
    }

    /// Decodes and checks a key in DER.
    fn from_der(der: &[u8]) -> Result<Self, KeyFileError> {
        let (oid, key) = Self::KIND.unwrap(within_limit(der)?)?;
        Self::from_contents(oid, key)
    }

    /// Decodes and checks one key in PEM. It may have any line endings and line width, a UTF-8
    /// byte-order mark, text before it, blank lines, and white space around each line.
    fn from_pem(pem: impl AsRef<[u8]>) -> Result<Self, KeyFileError> {
        let text = within_limit(pem.as_ref())?;
        Self::from_der(&coding(|| Self::KIND.pem_to_der(text))?.0)
    }

    /// Reads a PEM file, and wipes the text afterwards.
    #[cfg(feature = "std")]
    fn read_pem_file(path: impl AsRef<std::path::Path>) -> Result<Self, KeyFileError> {
        Self::from_pem(&read_file(path.as_ref())?.0)
    }

    /// Writes a new PEM file, and fails if the path exists. On Unix, only its owner can read a
    /// secret key's file.
    #[cfg(feature = "std")]
    fn write_pem_file(&self, path: impl AsRef<std::path::Path>) -> Result<(), KeyFileError> {
        let pem = self.to_pem()?;
        let mut options = std::fs::File::options();
        #[cfg(unix)]
        if Self::KIND == Kind::Secret {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let mut file = options.write(true).create_new(true).open(path)?;
        Ok(std::io::Write::write_all(&mut file, pem.as_ref())?)
    }
}

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Public,
    Secret,
}

impl Kind {
    fn label(self) -> &'static str {
        match self {
            Self::Public => "PUBLIC KEY",
            Self::Secret => "PRIVATE KEY",
        }
    }

    fn der_error(self) -> impl Fn(pkcs8::der::Error) -> KeyFileError {
        let part = if self == Self::Public { Part::PublicKey } else { Part::SecretKey };
        move |cause| KeyFileError::Der { part, cause }
    }

    fn wrap(self, oid: ObjectIdentifier, key: &[u8]) -> pkcs8::der::Result<Vec<u8>> {
        let algorithm = AlgorithmIdentifierRef { oid, parameters: None };
        match self {
            Self::Public => {
                let subject_public_key = BitStringRef::from_bytes(key)?;
                SubjectPublicKeyInfoRef { algorithm, subject_public_key }.to_der()
            }
            Self::Secret => {
                // As Bouncy Castle does, the key is an OCTET STRING inside PKCS#8's own.
                let inner = Wiped(OctetStringRef::new(key)?.to_der()?);
                PrivateKeyInfoRef::new(algorithm, OctetStringRef::new(&inner.0)?).to_der()
            }
        }
    }

    /// The algorithm, and its key if that is laid out as ours are.
    fn unwrap(self, der: &[u8]) -> Result<(ObjectIdentifier, Option<&[u8]>), KeyFileError> {
        let (algorithm, key) = match self {
            Self::Public => {
                let info = SubjectPublicKeyInfoRef::from_der(der).map_err(self.der_error())?;
                (info.algorithm, info.subject_public_key.as_bytes())
            }
            Self::Secret => {
                let info = PrivateKeyInfoRef::from_der(der).map_err(self.der_error())?;
                let inner = <&OctetStringRef>::from_der(info.private_key.as_bytes());
                (info.algorithm, inner.ok().map(OctetStringRef::as_bytes))
            }
        };
        Ok((algorithm.oid, key.filter(|_| algorithm.parameters.is_none())))
    }

    fn pem_to_der(self, text: &[u8]) -> Result<Wiped, KeyFileError> {
        let text = &tidy(text).0;
        let (expected, found) = (self.label(), pem::decode_label(text)?);
        if found != expected {
            return Err(KeyFileError::Label { expected, found: found.chars().take(40).collect() });
        }
        let mut decoder = pem::Decoder::new_detect_wrap(text)?;
        let mut der = Wiped(vec![0; decoder.remaining_len()]);
        decoder.decode(&mut der.0)?;
        Ok(der)
    }
}

/// Drops what editors and pasting add, since the PEM parser takes only the strict form.
///
/// Like that parser's search for the line width, it only tells white space from Base64, which says
/// nothing about the key.
fn tidy(text: &[u8]) -> Wiped {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut tidy = Wiped(Vec::with_capacity(text.len() + 1));
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    for line in lines.filter(|line| !line.is_empty()) {
        tidy.0.extend_from_slice(line);
        tidy.0.push(b'\n');
    }
    tidy
}

fn within_limit(input: &[u8]) -> Result<&[u8], KeyFileError> {
    if input.len() > LIMIT { Err(KeyFileError::TooLarge) } else { Ok(input) }
}

/// Reads at most one byte more than the limit.
#[cfg(feature = "std")]
fn read_file(path: &std::path::Path) -> Result<Wiped, KeyFileError> {
    use std::io::Read;

    let file = std::fs::File::open(path)?;
    // Growing would leave copies behind, so even a pipe gets room for any secret key.
    let room = file.metadata()?.len().clamp(1 << 16, LIMIT as u64) as usize;
    let mut bytes = Wiped(Vec::with_capacity(room + 1));
    file.take(LIMIT as u64 + 1).read_to_end(&mut bytes.0)?;
    Ok(bytes)
}

fn identifier(set: &Info) -> Result<ObjectIdentifier, Error> {
    set.identifier.map(ObjectIdentifier::new_unwrap).map_err(|cause| set.unsupported(cause))
}

/// The name of the set, among `sets`, that has the identifier `oid`.
fn set_name<'a>(
    mut sets: impl Iterator<Item = &'a Info>,
    oid: ObjectIdentifier,
) -> Result<&'static str, KeyFileError> {
    let dotted = oid.to_string();
    let set = sets.find(|set| set.identifier == Ok(&dotted));
    set.map(|set| set.name).ok_or(KeyFileError::UnknownAlgorithm(oid))
}

/// A set that a key file can name: any [`Kem`] or `Algorithm`.
pub trait Identified: Set {
    fn identify(oid: ObjectIdentifier) -> Result<Self, KeyFileError>;
}

impl<K: Kem> Identified for K {
    fn identify(oid: ObjectIdentifier) -> Result<Self, KeyFileError> {
        if oid != identifier(&K::INFO)? {
            let found = set_name(K::ROW.description.family.iter(), oid)?;
            return Err(KeyFileError::OtherSet { expected: K::NAME, found, oid });
        }
        Ok(K::default())
    }
}

impl<C: Catalog> Identified for Algorithm<C> {
    fn identify(oid: ObjectIdentifier) -> Result<Self, KeyFileError> {
        let set = set_name(C::FAMILIES.iter().flat_map(|listing| listing.family.known), oid)?;
        set.parse().map_err(|_| KeyFileError::MissingFeature { set, oid })
    }
}

macro_rules! key_files {
    ($($type:ident: $kind:ident, $der:ty, $pem:ty;)*) => {$(
        impl<K: Identified> KeyFile for $type<K> {
            type Der = $der;
            type Pem = $pem;

            const KIND: Kind = Kind::$kind;

            fn contents(&self) -> (&'static Info, &[u8]) {
                (self.set.info(), self.as_bytes())
            }

            fn from_contents(oid: ObjectIdentifier, key: Option<&[u8]>) -> Result<Self, KeyFileError> {
                let set = K::identify(oid)?;
                Ok(Self::import(set, set.backend(), key.ok_or(KeyFileError::Layout)?.into())?)
            }
        }
    )*};
}
key_files! {
    PublicKey: Public, Vec<u8>, String;
    SecretKey: Secret, Zeroizing<Vec<u8>>, Zeroizing<String>;
}

#[cfg(all(test, feature = "std", unix))]
mod tests {
    /// A pipe states no length either, and a buffer that grew would leave unwiped copies.
    #[test]
    fn a_file_of_no_stated_length_gets_room_for_the_largest_secret_key() {
        assert!(super::read_file("/dev/null".as_ref()).unwrap().0.capacity() > 40_000);
    }
}
