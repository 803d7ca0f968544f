//! Matrices over GF(2), with constant-time product, transpose and elimination.
//!
//! ```
//! use codekem_gf::{Backend, dispatch, matrix::BitMatrix};
//!
//! let a = BitMatrix::from_fn(100, 100, |row, column| row <= column);
//! dispatch!(Backend::best(), |s| {
//!     let (inverse, invertible) = a.inverse(s);
//!     assert!(invertible.declassify());
//!     assert!(a.mul(s, &inverse).equals(&BitMatrix::identity(100)).declassify());
//! });
//! ```

mod bit_matrix;
mod eliminate;
mod product;

pub use bit_matrix::BitMatrix;
// Classic McEliece never holds its whole matrix, so it takes these steps itself.
#[doc(hidden)]
pub use {
    eliminate::{Elimination, Search},
    product::Multiplier,
};
