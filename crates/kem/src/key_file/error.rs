//! Why a key file was refused.

#[cfg(feature = "std")]
use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;
#[cfg(feature = "std")]
use std::{io, path::Path, path::PathBuf};

use pkcs8::der::{self, pem};
use pkcs8::{ObjectIdentifier, spki};

use crate::error::{Error, Part};

/// The most bytes in a key file: room for the largest pair in PEM, in any format.
pub(super) const LIMIT: usize = 4 << 20;

/// Why a key file could not be read or written. It never holds secret data.
#[derive(Debug)]
#[non_exhaustive]
pub enum KeyFileError {
    /// The input has more than 4 MiB.
    TooLarge,
    /// The input has no PEM block, or has one that is not whole.
    Pem(pem::Error),
    /// DER was given to a reader of PEM.
    IsDer,
    /// PEM was given to a reader of DER.
    IsPem,
    /// The input is no key file, and has the length of this kind of key's bare bytes.
    IsBare(Part),
    /// The PEM is in UTF-16.
    Utf16,
    /// The PEM has the two characters `\n` for each line break.
    EscapedLineBreaks,
    /// The PEM holds different keys of this kind.
    SeveralKeys(Part),
    /// The PEM's blocks hold other things.
    Label {
        /// The label that this kind of key has.
        expected: &'static str,
        /// The first block's label, cut to 40 characters.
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
        /// The file's identifier, if it has one.
        oid: Option<ObjectIdentifier>,
    },
    /// The file's set is not enabled.
    MissingFeature {
        /// The file's set, and the cargo feature that enables it.
        set: &'static str,
        /// The file's identifier, if it has one.
        oid: Option<ObjectIdentifier>,
    },
    /// The format asked for has no identifier for the key's set.
    NotInFormat {
        /// The key's set.
        set: &'static str,
        /// The format's name.
        format: &'static str,
    },
    /// The algorithm has parameters, or the key is not wrapped as expected.
    Layout,
    /// The key itself is invalid, or its set has no key files.
    Key(Error),
    /// The file could not be opened, read or written. The message names the path.
    #[cfg(feature = "std")]
    Io(io::Error),
    /// Any other failure to read or write a file.
    #[cfg(feature = "std")]
    InFile {
        /// The path as it was given.
        path: PathBuf,
        /// What went wrong.
        cause: Box<KeyFileError>,
    },
}

#[cfg(feature = "std")]
impl KeyFileError {
    /// Adds the path. `Io` stays outermost, so that callers can match on its kind.
    pub(super) fn at(self, path: &Path) -> Self {
        match self {
            Self::Io(error) => {
                Self::Io(io::Error::new(error.kind(), alloc::format!("{path:?}: {error}")))
            }
            cause => Self::InFile { path: path.into(), cause: Box::new(cause) },
        }
    }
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
                f.write_str("the PEM's -----BEGIN line is malformed, is missing, or has more on it")
            }
            Self::Pem(PreEncapsulationBoundary | PostEncapsulationBoundary) => f.write_str(
                "the PEM does not finish with its -----END line: it is truncated or damaged",
            ),
            Self::Pem(_) => {
                f.write_str("the PEM's body is not Base64: it is damaged, or has headers")
            }
            Self::IsDer => f.write_str("this is DER, not PEM: read it with `from_der`"),
            Self::IsPem => f.write_str("this is PEM, not DER: read it with `from_pem`"),
            Self::IsBare(part) => write!(
                f,
                "not PEM or DER, but as long as a bare {part}: if it is one, import its bytes"
            ),
            Self::Utf16 => f.write_str("the PEM is in UTF-16: save it as ASCII or UTF-8"),
            Self::EscapedLineBreaks => f.write_str(
                "the PEM has a literal \\n for each line break, as from an environment variable or \
                 JSON: replace them with real ones",
            ),
            Self::SeveralKeys(part) => {
                write!(f, "the PEM holds several keys: two different {part}s, where one is needed")
            }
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
            Self::NotInFormat { set, format } => {
                write!(f, "{format}'s key files have no object identifier for {set}")
            }
            Self::Layout => f.write_str(
                "the key's algorithm has parameters, or the key is not laid out as its identifier \
                 requires, such as in whole bytes or an inner OCTET STRING",
            ),
            Self::Key(error) => error.fmt(f),
            #[cfg(feature = "std")]
            Self::Io(error) => error.fmt(f),
            #[cfg(feature = "std")]
            Self::InFile { path, cause } => write!(f, "{path:?}: {cause}"),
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
impl From<io::Error> for KeyFileError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<KeyFileError> for spki::Error {
    fn from(error: KeyFileError) -> Self {
        match error {
            KeyFileError::TooLarge => Self::Asn1(der::ErrorKind::Overlength.into()),
            KeyFileError::Pem(cause) => cause.into(),
            KeyFileError::IsDer | KeyFileError::Utf16 => pem::Error::CharacterEncoding.into(),
            KeyFileError::EscapedLineBreaks => pem::Error::PreEncapsulationBoundary.into(),
            KeyFileError::SeveralKeys(_) => pem::Error::PostEncapsulationBoundary.into(),
            KeyFileError::Label { expected, .. } => {
                pem::Error::UnexpectedTypeLabel { expected }.into()
            }
            KeyFileError::Der { cause, .. } => cause.into(),
            KeyFileError::UnknownAlgorithm(oid)
            | KeyFileError::OtherSet { oid: Some(oid), .. }
            | KeyFileError::MissingFeature { oid: Some(oid), .. } => Self::OidUnknown { oid },
            #[cfg(feature = "std")]
            KeyFileError::Io(cause) => Self::Asn1(cause.into()),
            #[cfg(feature = "std")]
            KeyFileError::InFile { cause, .. } => (*cause).into(),
            _ => Self::KeyMalformed,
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
