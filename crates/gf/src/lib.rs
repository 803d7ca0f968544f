//! Constant-time arithmetic over binary fields and bit matrices, on portable and vector back ends.
//!
//! No branch, address or variable-latency instruction here depends on the *values* being computed
//! with, except in functions named `vartime`. Lengths and dimensions are public.
//!
//! | For | See |
//! | --- | --- |
//! | Secret conditions, and memory that is wiped | [`Mask`], [`ct`], `Buffer` |
//! | GF(2^m) for m up to 16 | [`Gf`], and [`sliced`] for 512 elements at once |
//! | Polynomials over it | [`fft`], [`recurrence`] |
//! | Matrices over GF(2), and sorting | `matrix`, `sort` |
//! | GF(2)\[X\] / (Xⁿ + 1), with one factor sparse | [`ring`] |
//! | GF(2^m) for m up to 131, and its subspaces | `wide` |
//! | Choosing instructions, and writing kernels | [`Backend`], [`Simd`] |
//!
//! Input outside a function's limits is refused with a panic, in release builds too.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod ct;
pub mod fft;
mod field;
#[cfg(feature = "alloc")]
pub mod matrix;
pub mod recurrence;
pub mod ring;
mod scratch;
pub mod sliced;
#[cfg(feature = "alloc")]
pub mod sort;
#[cfg(feature = "wide")]
pub mod wide;

// The machinery of this workspace's schemes. It may change in any release.
#[doc(hidden)]
pub mod backend;
#[doc(hidden)]
pub mod benes;
#[doc(hidden)]
pub mod bits;
#[doc(hidden)]
pub mod packed;

#[cfg(feature = "alloc")]
pub use backend::buffer::Buffer;
#[doc(inline)]
pub use backend::{Backend, Lane, Portable, Register, Simd};
#[doc(inline)]
pub use bits::Line;
pub use ct::Mask;
pub use field::{Gf, OutOfField};
