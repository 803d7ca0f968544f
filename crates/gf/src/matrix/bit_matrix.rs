//! How a matrix is stored.

use core::ops::Range;

use crate::bits::{Line, transpose_words};
use crate::{Buffer, Mask, Simd, kernel};

/// A matrix of bits, wiped on drop. Its entries are secret and its dimensions public.
///
/// It is stored as *strips* of 512 columns. A strip has a [`Line`] for each row, and then zero
/// lines up to a multiple of 64. Methods panic on an index or dimensions that do not fit.
#[derive(Clone, Debug)]
pub struct BitMatrix {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) lines: Buffer<Line>,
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

    /// The matrix whose strip from column 512·`index` on is what `fill(index, lines)` writes, given
    /// a blank line for each row. Bits past the last column are dropped.
    pub fn from_strips(
        rows: usize,
        columns: usize,
        mut fill: impl FnMut(usize, &mut [Line]),
    ) -> Self {
        let mut matrix = Self::zero(rows, columns);
        for (index, _) in matrix.strips_from(0) {
            let lines = &mut matrix.strip_mut(index)[..rows];
            fill(index, lines);
            let inside = Line::ones(0, columns - index * Line::BITS);
            lines.iter_mut().for_each(|line| *line = *line & inside);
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
        let word = &mut self.strip_mut(column / Line::BITS)[row][column / 64 % 8];
        *word = *word & !(1 << (column % 64)) | u64::from(entry) << (column % 64);
    }

    /// The 64 entries of a row from column 64·`w` on, the first in the lowest bit.
    #[inline(always)]
    pub fn word(&self, row: usize, w: usize) -> u64 {
        assert!(row < self.rows && w < self.columns.div_ceil(64), "no such entry");
        self.strip(w / 8)[row][w % 8]
    }

    /// Writes the entries that [`word`](Self::word) reads. Bits past the last column are dropped.
    #[inline(always)]
    pub fn set_word(&mut self, row: usize, w: usize, word: u64) {
        assert!(row < self.rows && w < self.columns.div_ceil(64), "no such entry");
        let inside = u64::MAX >> 64usize.saturating_sub(self.columns - 64 * w);
        self.strip_mut(w / 8)[row][w % 8] = word & inside;
    }

    /// The strip that starts at column 512·`index`.
    #[inline(always)]
    pub(super) fn strip(&self, index: usize) -> &[Line] {
        &self.lines[index * self.height()..][..self.height()]
    }

    /// The same lines as [`strip`](Self::strip). Entries outside the matrix must stay zero.
    #[inline(always)]
    pub(super) fn strip_mut(&mut self, index: usize) -> &mut [Line] {
        let height = self.height();
        &mut self.lines[index * height..][..height]
    }

    #[inline(always)]
    pub(super) fn height(&self) -> usize {
        self.rows.next_multiple_of(64)
    }

    /// Each strip with words from `first` on, and which of its eight words those are.
    pub(super) fn strips_from(
        &self,
        first: usize,
    ) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let end = self.columns.div_ceil(64);
        (first / 8..end.div_ceil(8))
            .map(move |index| (index, first.saturating_sub(8 * index)..(end - 8 * index).min(8)))
    }

    /// The 64×64 block at row 64·`i` and column 64·`w`.
    #[inline(always)]
    pub(super) fn tile(&self, i: usize, w: usize) -> [u64; 64] {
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
}

/// Word `w` of the first 64 lines.
#[inline(always)]
pub(super) fn column(lines: &[Line], w: usize) -> [u64; 64] {
    let mut words = [0; 64];
    for (word, line) in words.iter_mut().zip(&lines[..64]) {
        *word = line[w];
    }
    words
}
