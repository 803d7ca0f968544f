//! The ring GF(2)\[X\] / (Xⁿ + 1), for products in which one factor is sparse.
//!
//! A dense element is [`Ring::element_len`] bytes. The coefficient of Xⁱ is bit i mod 8 of byte
//! i / 8, and the bits from n on are zero. A sparse element is a list of exponents below n, whose
//! length is public. Nothing here allocates, and the caller wipes the stack.
//!
//! ```
//! use codekem_gf::{Backend, dispatch, ring::Ring};
//!
//! let ring = Ring::new(17669)?;
//! let [mut a, mut product] = [(); 2].map(|()| vec![0; ring.element_len()]);
//! dispatch!(Backend::best(), |s| {
//!     ring.add_sparse(s, &mut a, &[1, 2]);
//!     ring.add_products(s, &[0, 17668], &mut [(&mut product, &a)]);
//! });
//! assert_eq!(product[0], 0b101); // (1 + X⁻¹)(X + X²) = 1 + X²
//! # Ok::<(), codekem_gf::ring::UnsupportedDegree>(())
//! ```

mod blocks;
mod formula;
mod periodic;
mod rotations;
mod scatter;
mod toeplitz;

use core::fmt;

use crate::Simd;
use formula::Split;

/// The ring for one n.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    n: usize,
    split: Split,
}

impl Ring {
    /// The ring modulo Xⁿ + 1, for n from 1 to 61,376.
    ///
    /// Products are tuned for n a little below 18,368, 36,800 and 61,376.
    pub const fn new(n: usize) -> Result<Self, UnsupportedDegree> {
        match Split::for_degree(n) {
            Some(split) if n > 0 => Ok(Self { n, split }),
            _ => Err(UnsupportedDegree(n)),
        }
    }

    /// The bytes in a dense element, which is more than n / 8. Those on a 64-byte boundary are
    /// the quickest to work with.
    pub const fn element_len(self) -> usize {
        8 * self.split.words()
    }

    /// Clears the bits from n on, which makes any bytes an element.
    ///
    /// # Panics
    /// If `element` has the wrong length.
    #[inline]
    pub fn truncate(self, element: &mut [u8]) {
        self.check(element);
        element[self.n / 8] &= (1 << (self.n % 8)) - 1;
        element[self.n / 8 + 1..].fill(0);
    }

    /// Adds a sparse element to `sum`. An exponent of n or more gives a meaningless result.
    ///
    /// # Panics
    /// If `sum` has the wrong length.
    pub fn add_sparse<S: Simd>(self, s: S, sum: &mut [u8], exponents: &[u16]) {
        self.check(sum);
        scatter::add(s, self.n, sum, exponents);
        self.truncate(sum);
    }

    /// For each pair `(sum, factor)`, adds the product of `factor` and a sparse element to `sum`.
    /// The pairs share work. An exponent of n or more gives a meaningless result.
    ///
    /// # Panics
    /// If an element has the wrong length.
    pub fn add_products<S: Simd>(self, s: S, exponents: &[u16], pairs: &mut [(&mut [u8], &[u8])]) {
        let Self { n, split } = self;
        for (sum, factor) in &*pairs {
            self.check(sum);
            self.check(factor);
        }
        let len = self.element_len();
        periodic::with_scratch(len, &mut |periods| {
            if S::NATIVE {
                self.add_sparse(s, &mut periods[len..2 * len], exponents);
                periodic::repeat_below(s, n, periods, len);
                blocks::add_products(s, split, periods, pairs);
            } else {
                for (sum, factor) in &mut *pairs {
                    periods[len..2 * len].copy_from_slice(factor);
                    periodic::repeat_below(s, n, periods, len);
                    let periods = &periods[len - 8 * n.div_ceil(64)..];
                    periodic::with_scratch(len, &mut |window| {
                        rotations::add(s, n, sum, periods, exponents, window);
                    });
                }
            }
        });
        pairs.iter_mut().for_each(|(sum, _)| self.truncate(sum));
    }

    #[inline]
    fn check(self, element: &[u8]) {
        assert_eq!(element.len(), self.element_len(), "an element has the wrong length");
    }
}

/// The error of [`Ring::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnsupportedDegree(usize);

impl fmt::Display for UnsupportedDegree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the modulus must have degree 1 to {}, not {}", Split::Large.max_degree(), self.0)
    }
}

impl core::error::Error for UnsupportedDegree {}
