//! Matrices of elements.

use core::fmt;

use super::vector::BLOCK;
use super::{Lanes, Products, Vector, Wide};
use crate::{Buffer, Simd, kernel};

/// A matrix over GF(2^M), on the heap, wiped on drop and kept out of `Debug`.
///
/// It is stored in strips of eight columns, which [`add_product`](Self::add_product) reads in
/// order. Zeros pad the last strip. Methods panic on an index out of range or a wrong length.
#[derive(Clone)]
pub struct Matrix<const M: usize> {
    /// Indexed by strip, row, word and column within the strip.
    words: Buffer<u64>,
    rows: usize,
    columns: usize,
}

impl<const M: usize> Matrix<M> {
    /// The words in one row of a strip.
    const CELL: usize = Wide::<M>::WORDS * BLOCK;

    /// The matrix of zeros.
    pub fn zeroed(rows: usize, columns: usize) -> Self {
        let cells = columns.div_ceil(BLOCK).checked_mul(rows);
        let words = cells.and_then(|cells| cells.checked_mul(Self::CELL));
        Self { words: Buffer::zeroed(words.expect("the matrix is too large")), rows, columns }
    }

    /// The matrix with entries `f(row, column)`, which is called row by row.
    #[inline(always)]
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut f: impl FnMut(usize, usize) -> Wide<M>,
    ) -> Self {
        let mut matrix = Self::zeroed(rows, columns);
        for row in 0..rows {
            for column in 0..columns {
                matrix.set(row, column, f(row, column));
            }
        }
        matrix
    }

    /// The number of rows.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    fn offset(&self, row: usize, column: usize) -> usize {
        assert!(row < self.rows && column < self.columns, "the index is out of range");
        (column / BLOCK * self.rows + row) * Self::CELL + column % BLOCK
    }

    /// One entry.
    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> Wide<M> {
        let offset = self.offset(row, column);
        Wide::from_words(|w| self.words[offset + w * BLOCK])
    }

    /// Replaces one entry.
    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize, element: Wide<M>) {
        let offset = self.offset(row, column);
        for w in 0..Wide::<M>::WORDS {
            self.words[offset + w * BLOCK] = element.0[w];
        }
    }

    /// `S::WORDS` entries of a row, from a `column` that is a multiple of that number.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, s: S, row: usize, column: usize) -> Lanes<S, M> {
        assert!(column.is_multiple_of(S::WORDS), "the column does not start a register");
        Lanes::load(s, &self.words[self.offset(row, column)..], BLOCK)
    }

    /// The inverse of [`load`](Self::load). Lanes that reach the padding must be zero.
    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, row: usize, column: usize, lanes: Lanes<S, M>) {
        assert!(column.is_multiple_of(S::WORDS), "the column does not start a register");
        let offset = self.offset(row, column);
        lanes.store(&mut self.words[offset..], BLOCK);
    }

    /// What [`load`](Self::load) gives at `column` for each row in turn, with fewer range checks.
    #[inline(always)]
    pub(super) fn strip<S: Simd>(&self, s: S, column: usize) -> impl Iterator<Item = Lanes<S, M>> {
        assert!(column.is_multiple_of(S::WORDS), "the column does not start a register");
        let len = self.rows * Self::CELL;
        let lane = column % BLOCK / S::WORDS * S::WORDS;
        self.words[column / BLOCK * len..][..len].chunks_exact(Self::CELL).map(
            #[inline(always)]
            move |cell| Lanes::load(s, &cell[lane..], BLOCK),
        )
    }

    /// Adds the row vector `x` times this matrix to `sum`, with one reduction for each column.
    pub fn add_product<S: Simd>(&self, s: S, x: &Vector<M>, sum: &mut Vector<M>) {
        assert!(x.len() == self.rows && sum.len() == self.columns, "the shapes do not agree");
        kernel!(s, {
            for column in (0..self.columns).step_by(S::WORDS) {
                let mut products = Products::zero(s);
                for (x, entries) in x.iter().zip(self.strip(s, column)) {
                    products.add_product(Lanes::splat(s, x), entries);
                }
                sum.store_whole(column, sum.load(s, column) + products.reduce());
            }
        })
    }
}

impl<const M: usize> fmt::Debug for Matrix<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix({} by {} over GF(2^{M}))", self.rows, self.columns)
    }
}
