//! What can go wrong.

use core::fmt;

/// Why an operation on a code or a polynomial failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The sizes of a code do not satisfy k < n ≤ m.
    Dimensions {
        /// The degree of the field.
        m: usize,
        /// The number of generators.
        n: usize,
        /// The dimension.
        k: usize,
    },
    /// A code's generators, or the points of an interpolation, are dependent over GF(2).
    Dependent {
        /// The first one that is zero or a sum of earlier ones, counted from 0.
        index: usize,
    },
    /// A message, a word or a list of values has the wrong length.
    Length {
        /// The number of elements needed.
        expected: usize,
        /// The number given.
        actual: usize,
    },
    /// The divisor is the zero polynomial.
    DivisionByZero,
    /// No codeword is within the decoding radius of the word.
    Undecodable {
        /// The largest rank that the code corrects.
        radius: usize,
    },
}

impl Error {
    pub(super) fn check_length(expected: usize, actual: usize) -> Result<(), Self> {
        if expected == actual { Ok(()) } else { Err(Self::Length { expected, actual }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dimensions { m, n, k } => {
                write!(f, "a Gabidulin code needs k < n <= m, but k = {k}, n = {n} and m = {m}")
            }
            Self::Dependent { index } => write!(
                f,
                "the points must be independent over GF(2), but the one at index {index} is zero \
                 or a sum of earlier ones"
            ),
            Self::Length { expected, actual } => {
                write!(f, "expected {expected} field elements, but got {actual}")
            }
            Self::DivisionByZero => f.write_str("the divisor is the zero polynomial"),
            Self::Undecodable { radius } => {
                write!(f, "no codeword is within rank distance {radius} of this word")
            }
        }
    }
}

impl core::error::Error for Error {}
