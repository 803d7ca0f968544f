//! Gabidulin codes and linearised polynomials over GF(2^M), for M from 2 to 131.
//!
//! Write a^\[i\] for a^(2^i). A [`Polynomial`] is a sum of terms aᵢ·x^\[i\], and so a map that is
//! linear over GF(2). A [`Code`] evaluates those of degree below k at n independent points, and
//! corrects errors of [`rank`] up to ⌊(n - k)/2⌋. Algorithm numbers are those of the DRANKULA
//! paper, whose misprints `docs/drankula.md` lists.
//!
//! ```
//! use codekem_drankula::gabidulin::{Code, Wide};
//!
//! let generators: Vec<Wide<8>> = (0..7).map(|i| Wide::from(1 << i)).collect();
//! let code = Code::new(&generators, 3)?;
//! assert_eq!(code.radius(), 2);
//!
//! let message = [0x12, 0x34, 0x56].map(Wide::from);
//! let mut word = code.encode(&message)?;
//! for (symbol, error) in word.iter_mut().zip([0xa0, 0x0b, 0xab, 0xa0, 0xab, 0x0b, 0xa0]) {
//!     *symbol += Wide::from(error); // every symbol changes, but the rank is 2
//! }
//! assert_eq!(code.decode_vartime(&word)?, message);
//! # Ok::<(), codekem_drankula::gabidulin::Error>(())
//! ```
//!
//! **This module is for public data.** Degrees and generators count as public everywhere, and a
//! function named `vartime` also branches on what it computes. The KEM uses none of it.

mod code;
mod division;
mod error;
mod points;
mod polynomial;

pub use code::Code;
pub use codekem_gf::wide::Wide;
pub use division::{Bezout, Division};
pub use error::Error;
pub use points::rank;
pub use polynomial::Polynomial;
