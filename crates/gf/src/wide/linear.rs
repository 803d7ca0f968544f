//! Linear algebra: products and inverses of matrices, and binary combinations and ranks.

use super::elimination::lowest_bit;
use super::vector::BLOCK;
use super::{Lanes, Matrix, Products, Subspace, Vector, Wide};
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
                sums.store_whole(i, sum);
            }
        });
        sums
    }

    /// Whether the elements span a space of dimension `rank` over GF(2). A small rank takes one
    /// pass over them for each dimension, where a [`Subspace`] takes one for each element.
    pub fn has_rank<S: Simd>(&self, s: S, rank: usize) -> Mask {
        if rank > self.len() / 4 {
            return Subspace::span(s, self.clone()).dimension().equals(rank);
        }
        kernel!(s, {
            // Each pass reduces the elements by the last pivot, and takes any survivor as the next.
            let (mut rest, mut pivot, mut enough) = (self.clone(), Wide::ZERO, Mask::TRUE);
            for pass in 0..=rank {
                let (bit, mut survivors) = (lowest_bit(pivot.0), Lanes::<S, M>::zero(s));
                for i in (0..rest.len()).step_by(S::WORDS) {
                    let mut hit = s.zero();
                    for w in 0..Wide::<M>::WORDS {
                        hit |= s.load(&rest.planes[w * rest.stride() + i..]) & s.splat(bit[w]);
                    }
                    let term = Lanes::splat(s, pivot).masked(!hit.equal::<u64>(s.zero()));
                    let reduced = rest.load(s, i) + term;
                    rest.store_whole(i, reduced);
                    survivors += (survivors + reduced).masked(!reduced.is_zero());
                }
                let mut planes = [[0; BLOCK]; 3];
                survivors.store(planes.as_flattened_mut(), BLOCK);
                let survivors = (0..S::WORDS).map(|lane| Wide::from_words(|w| planes[w][lane]));
                pivot = survivors.fold(Wide::ZERO, |found, x| x + found.masked(x.is_zero()));
                if pass < rank {
                    enough &= !pivot.is_zero();
                }
            }
            enough & pivot.is_zero()
        })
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
                    x.store_whole(column, a.load(s, row, column));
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
