//! What can go wrong.

use core::fmt;

use crate::method::Method;

/// The highest degree that a [`Finder`](crate::Finder) takes, counting leading zeros. A polynomial of this
/// degree can vanish on all of the largest field, so no error locator exceeds it.
pub const MAX_DEGREE: usize = 1 << 16;

/// Why a polynomial or a method's name was refused. It never depends on a coefficient's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The degree, counting any leading zeros, is above [`MAX_DEGREE`].
    DegreeTooHigh(usize),
    /// No method has this name.
    UnknownMethod,
    /// The method takes no parameters, or they are not written as `(a,b)`.
    BadParameters,
    /// A constant-time method is needed, and this is not one.
    NotConstantTime(Method),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DegreeTooHigh(degree) => write!(
                f,
                "the degree is {degree}, counting any leading zeros, and the limit is {MAX_DEGREE}"
            ),
            Self::UnknownMethod => {
                f.write_str("unknown root-finding method; the methods are")?;
                Method::ALL.iter().try_for_each(|method| write!(f, " {method}"))
            }
            Self::BadParameters => f.write_str(
                "only dcmp-div-vartime and dcmp-div-btz2-vartime take parameters: \
                 two integers below 65536, as in dcmp-div-vartime(1,19)",
            ),
            Self::NotConstantTime(method) => write!(f, "{method} is not constant-time"),
        }
    }
}

impl core::error::Error for Error {}
