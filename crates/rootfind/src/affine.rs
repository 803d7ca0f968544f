//! Fedorenko and Trifonov's decomposition of a polynomial into affine ones:
//!
//! ```text
//! f(Y)   = f[3]·Y³ + Σ Y^(5i)·A_i(Y)
//! A_i(Y) = f[5i] + f[5i+1]·Y + f[5i+2]·Y² + f[5i+4]·Y⁴ + f[5i+8]·Y⁸
//! ```
//!
//! A_i is a constant plus a map L_i that is linear over GF(2). Neighbours in the Gray code differ
//! in one bit b, so a walk along it updates A_i with one addition, of L_i(z^b).

use codekem_gf::Gf;

/// A polynomial, read as its decomposition.
#[derive(Clone, Copy)]
pub struct Decomposition<'a, const P: u32>(pub &'a [Gf<P>]);

impl<const P: u32> Decomposition<'_, P> {
    /// How many affine polynomials there are.
    pub fn groups(self) -> usize {
        self.0.len().div_ceil(5)
    }

    /// The coefficient of Y³, which no A_i holds.
    pub fn cubic(self) -> Gf<P> {
        self.coefficient(3)
    }

    /// A_i(0).
    pub fn constant(self, i: usize) -> Gf<P> {
        self.coefficient(5 * i)
    }

    /// The coefficients of Y, Y², Y⁴ and Y⁸ in A_i.
    pub fn linear(self, i: usize) -> [Gf<P>; 4] {
        [1, 2, 4, 8].map(|power| self.coefficient(5 * i + power))
    }

    fn coefficient(self, power: usize) -> Gf<P> {
        self.0.get(power).copied().unwrap_or_default()
    }
}

/// The Gray code's word number `step`. It differs from the one before in bit
/// `step.trailing_zeros()`.
pub fn gray(step: usize) -> usize {
    step ^ step >> 1
}

/// The field's elements in the order of the Gray code.
///
/// The first n are the support that Strenzke's paper uses, and the one that makes the most of
/// [`Finder::with_support`](crate::Finder::with_support).
pub fn gray_code<const P: u32>() -> impl ExactSizeIterator<Item = Gf<P>> + Clone {
    (0..Gf::<P>::ORDER).map(|step| Gf::truncate(gray(step) as u16))
}
