//! What can go wrong.

use core::array::TryFromSliceError;
use core::convert::Infallible;
use core::fmt;

/// A kind of byte string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A public key.
    PublicKey,
    /// A secret key.
    SecretKey,
    /// A ciphertext.
    Ciphertext,
    /// A shared secret.
    SharedSecret,
    /// A seed for key generation.
    Seed,
}

/// Why an input was refused. It never holds secret data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A byte string has the wrong length.
    Length {
        /// The parameter set's name.
        set: &'static str,
        /// What the bytes were given as.
        part: Part,
        /// The length that the set needs.
        expected: usize,
        /// The length given.
        actual: usize,
        /// A set whose format has the length given, if there is one.
        fits: Option<&'static str>,
    },
    /// A key file, in PEM or DER, was given as a key's bare bytes.
    KeyFile {
        /// The parameter set's name.
        set: &'static str,
        /// What the bytes were given as.
        part: Part,
    },
    /// A slice does not have the length of the array that it had to become.
    ArrayLength,
    /// A streamed public key went on past its length.
    StreamTooLong {
        /// The parameter set's name.
        set: &'static str,
        /// The length that the set needs.
        expected: usize,
    },
    /// Bits that pad a byte string are not zero.
    Padding {
        /// The parameter set's name.
        set: &'static str,
        /// What the bytes were given as.
        part: Part,
    },
    /// Key generation cannot have made this public key.
    InvalidPublicKey {
        /// The parameter set's name.
        set: &'static str,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// Key generation cannot have made this secret key.
    InvalidSecretKey {
        /// The parameter set's name.
        set: &'static str,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A key or ciphertext belongs to another parameter set.
    OtherSet {
        /// The set asked for.
        expected: &'static str,
        /// The value's set.
        found: &'static str,
    },
    /// A public key is not that of the secret key it was checked against.
    KeyMismatch,
    /// The parameter set does not offer an operation.
    Unsupported {
        /// The parameter set's name.
        set: &'static str,
        /// Why not.
        cause: &'static str,
    },
    /// A scheme that rejects explicitly could not decapsulate the ciphertext.
    Rejected,
    /// The random number generator failed.
    Random,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::PublicKey => "public key",
            Self::SecretKey => "secret key",
            Self::Ciphertext => "ciphertext",
            Self::SharedSecret => "shared secret",
            Self::Seed => "seed",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { set, part, expected, actual, fits } => {
                write!(f, "a {set} {part} has {expected} bytes, but this one has {actual}")?;
                fits.map_or(Ok(()), |other| write!(f, ", which is the length for {other}"))
            }
            Self::KeyFile { set, part } => write!(
                f,
                "this is a key file in PEM or DER, not the bare bytes of a {set} {part}: \
                 read it with `KeyFile::from_pem` or `from_der`"
            ),
            Self::ArrayLength => f.write_str("the byte string has the wrong length"),
            Self::StreamTooLong { set, expected } => {
                write!(f, "a {set} public key has {expected} bytes, but this stream has more")
            }
            Self::Padding { set, part } => write!(f, "this {set} {part} has non-zero padding bits"),
            Self::InvalidPublicKey { set, cause } => write!(f, "not a {set} public key: {cause}"),
            Self::OtherSet { expected, found } => {
                write!(f, "this belongs to {found}, but {expected} is needed")
            }
            Self::InvalidSecretKey { set, cause } => write!(f, "not a {set} secret key: {cause}"),
            Self::KeyMismatch => f.write_str("the public key does not belong to the secret key"),
            Self::Unsupported { set, cause } => write!(f, "not possible with {set}: {cause}"),
            Self::Rejected => f.write_str("the ciphertext is not valid for this secret key"),
            Self::Random => f.write_str("the random number generator failed"),
        }
    }
}

impl core::error::Error for Error {}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

impl From<TryFromSliceError> for Error {
    fn from(_: TryFromSliceError) -> Self {
        Self::ArrayLength
    }
}

/// Why a set's decapsulation can fail: `Infallible` if it cannot, and otherwise [`Error`].
pub trait Failure: Into<Error> + core::error::Error + Send + Sync + 'static {
    /// Passes on the error of decapsulating a well-formed ciphertext.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only owned keys call it"))]
    fn of(error: Error) -> Self;
}

impl Failure for Error {
    fn of(error: Error) -> Self {
        error
    }
}

impl Failure for Infallible {
    fn of(error: Error) -> Self {
        unreachable!("a scheme that rejects implicitly failed: {error}")
    }
}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        use std::io::ErrorKind;

        let kind = match error {
            Error::Random => ErrorKind::Other,
            Error::Unsupported { .. } => ErrorKind::Unsupported,
            _ => ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}
