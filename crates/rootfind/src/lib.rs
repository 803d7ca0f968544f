//! The roots of polynomials over GF(2^m), for m up to 16: the last step in decoding Goppa, BCH and
//! Reed-Solomon codes.
//!
//! ```
//! use codekem_rootfind::{Finder, Gf, Method};
//!
//! // GF(2¹³), named by its modulus z¹³ + z⁴ + z³ + z + 1.
//! type F = Gf<0x201b>;
//! let (a, b) = (F::try_from(5)?, F::try_from(4000)?);
//! let sigma = [a * b, a + b, F::ONE]; // (Y + a)(Y + b), constant term first
//!
//! let finder = Finder::new("additive-fft".parse::<Method>()?);
//! let roots = finder.roots(&sigma)?;
//! assert_eq!(roots.iter_vartime().map(u16::from).collect::<Vec<_>>(), [5, 4000]);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! The default [`Method`], the additive FFT, is constant-time and usually the fastest as well. For a
//! public polynomial of low degree in a large field, [`Method::Btz2Vartime`] is faster.
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

extern crate alloc;

mod affine;
mod constant_time;
mod error;
mod finder;
mod method;
mod parse;
mod roots;
mod vartime;

pub use affine::gray_code;
pub use codekem_gf::fft::Order;
pub use codekem_gf::{Backend, Gf};
pub use error::{Error, MAX_DEGREE};
pub use finder::Finder;
pub use method::{ConstantTime, Hybrid, Method};
pub use roots::Roots;
