//! Linear algebra: products and inverses of matrices, and maps that are linear over GF(2).

use super::{Lanes, Matrix, Products, Vector, Wide};
use crate::{Mask, Register, Simd, kernel};

impl<const M: usize> Vector<M> {
    /// For each selector, the sum of those `self[j]` for which it has bit j. Its bits from
    /// `self.len()` up are ignored.
    ///
    /// This is the product of a binary matrix, whose rows are the selectors, and this vector.
    /// Panics if the vector has more than M elements.
    pub fn subset_sums<S: Simd>(&self, s: S, selectors: &Self) -> Self {
        assert!(self.len() <= M, "a selector has too few bits");
        let mut sums = Self::zeroed(selectors.len());
        kernel!(s, {
            for i in (0..selectors.len()).step_by(S::WORDS) {
                let (mut sum, mut bits) = (Lanes::zero(s), s.zero());
                for (j, element) in self.iter().enumerate() {
                    if j % 64 == 0 {
                        bits = s.load(&selectors.planes[j / 64 * selectors.stride() + i..]);
                    }
                    sum += Lanes::splat(s, element).masked(bits.bit_mask(0));
                    bits = bits >> 1;
                }
                sums.store(i, sum);
            }
        });
        sums
    }
}

impl<const M: usize> Matrix<M> {
    /// Adds the product `a · b`, with one reduction for each entry.
    pub fn add_matrix_product<S: Simd>(&mut self, s: S, a: &Self, b: &Self) {
        let shapes = (a.rows(), a.columns(), b.columns());
        assert_eq!(shapes, (self.rows(), b.rows(), self.columns()), "the shapes do not agree");
        let mut x = Vector::zeroed(a.columns());
        kernel!(s, {
            for row in 0..self.rows() {
                for column in (0..a.columns()).step_by(S::WORDS) {
                    x.store(column, a.load(s, row, column));
                }
                for column in (0..self.columns()).step_by(S::WORDS) {
                    let mut products = Products::zero(s);
                    for (x, entries) in x.iter().zip(b.strip(s, column)) {
                        products.add_product(Lanes::splat(s, x), entries);
                    }
                    self.store(row, column, self.load(s, row, column) + products.reduce());
                }
            }
        })
    }

    /// Inverts a square matrix without exchanging rows, and tells whether that was possible: whether
    /// all its leading principal minors are non-zero. If not, the contents are unspecified.
    ///
    /// A random matrix fails with probability about `rows / 2^M`.
    #[must_use]
    pub fn invert_without_exchanges<S: Simd>(&mut self, s: S) -> Mask {
        let size = self.rows();
        assert_eq!(size, self.columns(), "the matrix is not square");
        let (mut factors, mut regular) = (Vector::zeroed(size), Mask::TRUE);
        kernel!(s, {
            for p in 0..size {
                // With one added to the pivot before and after, a step of Gauss-Jordan elimination
                // in place is a single update of rank one: add column p times row p over the pivot.
                let pivot = self.get(p, p);
                regular &= !pivot.is_zero();
                self.set(p, p, pivot + Wide::ONE);
                for row in 0..size {
                    factors.set(row, self.get(row, p));
                }
                let inverse = Lanes::splat(s, pivot.inverse_on(s));
                for column in (0..size).step_by(S::WORDS) {
                    let scaled = self.load(s, p, column) * inverse;
                    for (row, factor) in factors.iter().enumerate() {
                        let sum = self.load(s, row, column) + Lanes::splat(s, factor) * scaled;
                        self.store(row, column, sum);
                    }
                }
                self.set(p, p, self.get(p, p) + Wide::ONE);
            }
        });
        regular
    }
}
