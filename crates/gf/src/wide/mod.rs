//! GF(2^m) for m up to 131, and its binary subspaces: the fields of rank-metric codes.
//!
//! | Type | Holds |
//! | --- | --- |
//! | [`Wide`] | one element |
//! | [`Lanes`] | one element in each word of a register, for writing kernels |
//! | [`Products`] | sums of products in each word, reduced once at the end |
//! | [`Vector`], [`Matrix`] | elements on the heap, wiped on drop |
//! | [`Extension`] | the composite field GF(2^m)\[X\]/P, whose elements are vectors |
//! | [`Subspace`] | a subspace over GF(2), whose dimension is secret |
//!
//! Methods that take a [`Simd`](crate::Simd) value run on that back end.
//!
//! ```
//! use codekem_gf::wide::{Subspace, Vector, Wide};
//! use codekem_gf::{Backend, dispatch};
//!
//! let v = Vector::<96>::from_fn(3, |i| Wide::from(i as u64 + 1)); // 1, z and z + 1
//! dispatch!(Backend::best(), |s| {
//!     assert_eq!(v.iter().map(|x| x * x).sum::<Wide<96>>(), Wide::ZERO);
//!     assert_eq!(Subspace::span(s, v).dimension().declassify(), 2);
//! });
//! ```

mod element;
mod elimination;
mod extension;
mod formulas;
mod hankel;
mod lanes;
mod linear;
mod matrix;
mod subspace;
mod vector;

pub use element::Wide;
pub use extension::{BadDegree, Extension};
pub use lanes::{Lanes, Products};
pub use matrix::Matrix;
pub use subspace::{Dimension, Subspace};
pub use vector::Vector;
