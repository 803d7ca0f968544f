//! Constant-time arithmetic over binary fields and bit matrices, on portable and vector back ends.
//!
//! No branch, address or variable-latency instruction here depends on the *values* being computed
//! with, except in functions named `vartime`. Lengths and dimensions are public.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod backend;
pub mod benes;
pub mod bits;
pub mod ct;
pub mod fft;
mod field;
#[cfg(feature = "alloc")]
pub mod matrix;
pub mod packed;
pub mod recurrence;
mod scratch;
pub mod sliced;
#[cfg(feature = "alloc")]
pub mod sort;
#[cfg(feature = "wide")]
pub mod wide;

#[cfg(feature = "alloc")]
pub use backend::buffer::Buffer;
pub use backend::{Backend, Register, Simd};
pub use ct::Mask;
pub use field::{Gf, OutOfField};
