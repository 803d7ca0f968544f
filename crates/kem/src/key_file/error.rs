//! Why a key file was refused.

use alloc::string::String;
use core::fmt;

use pkcs8::der::{self, pem};
use pkcs8::{ObjectIdentifier, spki};

use crate::error::{Error, Part};

/// The most bytes in a key file: over twice the largest key's PEM.
pub(super) const LIMIT: usize = 4 << 20;

/// Why a key file could not be read or written. It never holds secret data.
#[derive(Debug)]
#[non_exhaustive]
pub enum KeyFileError {
    /// The input has more than 4 MiB.
    TooLarge,
    /// The input is not one whole PEM block.
    Pem(pem::Error),
    /// The PEM block holds something else.
    Label {
        /// The label that this kind of key has.
        expected: &'static str,
        /// The block's label, cut to 40 characters.
        found: String,
    },
    /// The DER is truncated, or is not SPKI or PKCS#8.
    Der {
        /// The kind of key expected.
        part: Part,
        /// What the parser found.
        cause: der::Error,
    },
    /// The object identifier is not that of a parameter set.
    UnknownAlgorithm(ObjectIdentifier),
    /// The file holds a key of another set.
    OtherSet {
        /// The set asked for.
        expected: &'static str,
        /// The file's set.
        found: &'static str,
        /// The identifier of the file's set.
        oid: ObjectIdentifier,
    },
    /// The file's set is not enabled.
    MissingFeature {
        /// The file's set, and the cargo feature that enables it.
        set: &'static str,
        /// Its identifier.
        oid: ObjectIdentifier,
    },
    /// The algorithm has parameters, or the key is not wrapped as expected.
    Layout,
    /// The key itself is invalid, or its set has no key files.
    Key(Error),
    /// The file could not be opened, read or written.
    #[cfg(feature = "std")]
    Io(std::io::Error),
}

impl fmt::Display for KeyFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use pem::Error::{Label, PostEncapsulationBoundary, PreEncapsulationBoundary, Preamble};

        match self {
            Self::TooLarge => {
                write!(f, "too large for a key file: the limit is {} MiB", LIMIT >> 20)
            }
            Self::Pem(Preamble) => f.write_str(
                "not PEM: no line starts with -----BEGIN, or the text is not ASCII or UTF-8",
            ),
            Self::Pem(Label) => {
                f.write_str("the PEM's -----BEGIN line is malformed or has more on it")
            }
            Self::Pem(PreEncapsulationBoundary | PostEncapsulationBoundary) => f.write_str(
                "the PEM does not finish with its -----END line: it is truncated, or more follows",
            ),
            Self::Pem(_) => f.write_str(
                "the PEM's body is not lines of Base64 of one length: \
                 it is damaged, has headers, or holds several keys",
            ),
            Self::Label { expected, found } => {
                write!(f, "the PEM is labelled {found:?}, but this needs {expected:?}")
            }
            Self::Der { part, cause } => match (cause.kind(), part) {
                (der::ErrorKind::Incomplete { .. }, _) => {
                    write!(f, "the {part} is truncated: {cause}")
                }
                (_, Part::PublicKey) => write!(f, "not an SPKI public key: {cause}"),
                _ => write!(f, "not an unencrypted PKCS#8 secret key: {cause}"),
            },
            Self::UnknownAlgorithm(oid) => {
                write!(f, "the key's algorithm, {oid}, is not one of codekem's parameter sets")
            }
            Self::OtherSet { expected, found, .. } => {
                write!(f, "the file holds a {found} key, but this needs {expected}")
            }
            Self::MissingFeature { set, .. } => {
                write!(f, "the file's key needs codekem's cargo feature `{set}`")
            }
            Self::Layout => f.write_str(
                "the key's algorithm has parameters, or the key is not whole bytes in a BIT STRING \
                 (public) or an inner OCTET STRING (secret)",
            ),
            Self::Key(error) => error.fmt(f),
            #[cfg(feature = "std")]
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for KeyFileError {}

impl From<Error> for KeyFileError {
    fn from(error: Error) -> Self {
        Self::Key(error)
    }
}

impl From<pem::Error> for KeyFileError {
    fn from(error: pem::Error) -> Self {
        Self::Pem(error)
    }
}

#[cfg(feature = "std")]
impl From<std::io::Error> for KeyFileError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<KeyFileError> for spki::Error {
    fn from(error: KeyFileError) -> Self {
        match error {
            KeyFileError::TooLarge => Self::Asn1(der::ErrorKind::Overlength.into()),
            KeyFileError::Pem(cause) => cause.into(),
            KeyFileError::Label { expected, .. } => {
                pem::Error::UnexpectedTypeLabel { expected }.into()
            }
            KeyFileError::Der { cause, .. } => cause.into(),
            KeyFileError::UnknownAlgorithm(oid)
            | KeyFileError::OtherSet { oid, .. }
            | KeyFileError::MissingFeature { oid, .. } => Self::OidUnknown { oid },
            KeyFileError::Layout | KeyFileError::Key(_) => Self::KeyMalformed,
            #[cfg(feature = "std")]
            KeyFileError::Io(cause) => Self::Asn1(cause.into()),
        }
    }
}

impl From<KeyFileError> for pkcs8::Error {
    fn from(error: KeyFileError) -> Self {
        match error.into() {
            spki::Error::Asn1(cause) => cause.into(),
            spki::Error::KeyMalformed => pkcs8::KeyError::Invalid.into(),
            other => other.into(),
        }
    }
}
