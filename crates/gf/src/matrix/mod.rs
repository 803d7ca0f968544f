//! Matrices over GF(2), with constant-time product, transpose and elimination.
//!
//! ```
//! use codekem_gf::{Backend, dispatch, matrix::BitMatrix};
//!
//! let a = BitMatrix::from_fn(100, 100, |row, column| row <= column);
//! dispatch!(Backend::best(), |s| {
//!     let (inverse, invertible) = a.inverse(s);
//!     assert!(invertible.declassify());
//!     assert!(a.mul(s, &inverse).equals(&BitMatrix::identity(100)).declassify());
//! });
//! ```

mod eliminate;
mod product;

pub use eliminate::{Elimination, Search};
pub use product::Multiplier;

use core::ops::Range;

use crate::bits::{Line, transpose_words};
use crate::{Buffer, Mask, Simd, kernel};

/// A matrix of bits, wiped on drop. Its entries are secret and its dimensions public.
///
/// It is stored as *strips* of 512 columns. A strip has a [`Line`] for each row, and then zero
/// lines up to a multiple of 64. Methods panic on an index or dimensions that do not fit.
#[derive(Clone, Debug)]
pub struct BitMatrix {
    rows: usize,
    columns: usize,
    lines: Buffer<Line>,
}

impl BitMatrix {
    /// The zero matrix.
    pub fn zero(rows: usize, columns: usize) -> Self {
        let height = rows.checked_next_multiple_of(64);
        let lines = height.and_then(|height| height.checked_mul(columns.div_ceil(Line::BITS)));
        let lines = lines.expect("the matrix is too large");
        Self { rows, columns, lines: Buffer::zeroed(lines) }
    }

    /// The identity matrix.
    pub fn identity(size: usize) -> Self {
        let mut identity = Self::zero(size, size);
        (0..size).for_each(|i| identity.set(i, i, true));
        identity
    }

    /// The matrix with entries `entry(row, column)`.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut matrix = Self::zero(rows, columns);
        for row in 0..rows {
            (0..columns).for_each(|column| matrix.set(row, column, entry(row, column)));
        }
        matrix
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One entry.
    pub fn get(&self, row: usize, column: usize) -> Mask {
        assert!(row < self.rows && column < self.columns, "no such entry");
        Mask::bit(self.word(row, column / 64), column as u32 % 64)
    }

    /// Writes one entry.
    pub fn set(&mut self, row: usize, column: usize, entry: bool) {
        assert!(row < self.rows && column < self.columns, "no such entry");
        let word = self.word_mut(row, column / 64);
        *word = *word & !(1 << (column % 64)) | u64::from(entry) << (column % 64);
    }

    /// The 64 entries of a row from column 64·`w` on, the first in the lowest bit.
    #[inline(always)]
    pub fn word(&self, row: usize, w: usize) -> u64 {
        self.strip(w / 8)[row][w % 8]
    }

    /// The same entries as [`word`](Self::word). Those outside the matrix must stay zero.
    #[inline(always)]
    pub fn word_mut(&mut self, row: usize, w: usize) -> &mut u64 {
        &mut self.strip_mut(w / 8)[row][w % 8]
    }

    /// The strip that starts at column 512·`index`.
    #[inline(always)]
    pub fn strip(&self, index: usize) -> &[Line] {
        &self.lines[index * self.height()..][..self.height()]
    }

    /// The same lines as [`strip`](Self::strip). Entries outside the matrix must stay zero.
    #[inline(always)]
    pub fn strip_mut(&mut self, index: usize) -> &mut [Line] {
        let height = self.height();
        &mut self.lines[index * height..][..height]
    }

    #[inline(always)]
    fn height(&self) -> usize {
        self.rows.next_multiple_of(64)
    }

    /// Each strip with words from `first` on, and which of its eight words those are.
    fn strips_from(&self, first: usize) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let end = self.columns.div_ceil(64);
        (first / 8..end.div_ceil(8))
            .map(move |index| (index, first.saturating_sub(8 * index)..(end - 8 * index).min(8)))
    }

    /// The 64×64 block at row 64·`i` and column 64·`w`.
    #[inline(always)]
    fn tile(&self, i: usize, w: usize) -> [u64; 64] {
        column(&self.strip(w / 8)[64 * i..], w % 8)
    }

    /// Whether the matrices are equal.
    pub fn equals(&self, other: &Self) -> Mask {
        let same_shape = (self.rows, self.columns) == (other.rows, other.columns);
        let lines = self.lines.iter().zip(other.lines.iter());
        lines.fold(Mask::nonzero(same_shape.into()), |all, (a, b)| {
            all & Mask::slices_equal(&a.0, &b.0)
        })
    }

    /// The transpose.
    pub fn transpose<S: Simd>(&self, s: S) -> Self {
        let mut transpose = Self::zero(self.columns, self.rows);
        kernel!(s, {
            for i in 0..self.rows.div_ceil(64) {
                for w in 0..self.columns.div_ceil(64) {
                    let mut tile = self.tile(i, w);
                    transpose_words(&mut tile);
                    for (line, word) in transpose.strip_mut(i / 8)[64 * w..].iter_mut().zip(tile) {
                        line[i % 8] = word;
                    }
                }
            }
        });
        transpose
    }

    /// The product `self · right`.
    pub fn mul<S: Simd>(&self, s: S, right: &Self) -> Self {
        assert_eq!(self.columns, right.rows, "the dimensions do not match");
        let mut product = Self::zero(self.rows, right.columns);
        let mut left = Multiplier::new(s, self);
        for (index, words) in right.strips_from(0) {
            left.add_product(right.strip(index), product.strip_mut(index), words);
        }
        product
    }

    /// The inverse of a square matrix, and whether there is one. If not, the result is meaningless.
    pub fn inverse<S: Simd>(&self, s: S) -> (Self, Mask) {
        assert_eq!(self.rows, self.columns, "the matrix is not square");
        let size = self.height();
        let mut padded = Self { rows: size, columns: size, lines: self.lines.clone() };
        (self.rows..size).for_each(|i| padded.set(i, i, true));

        let mut elimination = Elimination::new(s, padded, Search::Everywhere);
        elimination.eliminate_until(size);
        let mut inverse = Self::identity(self.rows);
        elimination.solve(&mut inverse);
        (inverse, elimination.has_all_pivots())
    }
}

/// Word `w` of the first 64 lines.
#[inline(always)]
fn column(lines: &[Line], w: usize) -> [u64; 64] {
    let mut words = [0; 64];
    for (word, line) in words.iter_mut().zip(&lines[..64]) {
        *word = line[w];
    }
    words
}
