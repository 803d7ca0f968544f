//! Gaussian elimination in panels of 64 columns.
//!
//! Only the search for pivots works bit by bit, and only within its panel. Everything else is a
//! matrix product, even the choice of rows, so no address depends on where the pivots were.

use alloc::vec::Vec;
use core::ops::Range;

use super::bit_matrix::{BitMatrix, column};
use super::product::{Bands, Factor};
use crate::bits::Line;
use crate::{Buffer, Mask, Register, Simd, kernel};

impl BitMatrix {
    /// The inverse of a square matrix, and whether there is one. If not, the result is meaningless.
    pub fn inverse<S: Simd>(&self, s: S) -> (Self, Mask) {
        assert_eq!(self.rows, self.columns, "the matrix is not square");
        let size = self.height();
        let mut padded = Self { rows: size, columns: size, lines: self.lines.clone() };
        (self.rows..size).for_each(|i| padded.set(i, i, true));

        let mut elimination = Elimination::new(s, padded, Search::Everywhere);
        elimination.eliminate_until(size);
        let mut inverse = Self::identity(self.rows);
        elimination.solve(&mut inverse, |_| 0);
        (inverse, elimination.has_all_pivots())
    }
}

/// Where an [`Elimination`] looks for pivots. The result is the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// In every remaining row, so that the time is the same for all matrices of one size.
    Everywhere,
    /// In a panel's first 192 rows, and further only if they fall short. This is quicker, but
    /// makes public whether they did: for a random matrix that has probability 2⁻¹²⁸ a panel.
    NearFirst,
}

const NEAR_ROWS: usize = 192;

/// The elimination of a matrix (A | B), where A is square and its size a multiple of 64.
///
/// It can stop between panels, so that the caller can look at what remains and rearrange columns.
/// To invert a matrix of any size, use [`BitMatrix::inverse`].
pub struct Elimination<S: Simd> {
    s: S,
    search: Search,
    matrix: BitMatrix,
    panels: Vec<Panel<S>>,
    has_all_pivots: Mask,
    scratch: Scratch<S>,
}

/// The row operations that clear one panel, on the rows from its diagonal block down.
struct Panel<S: Simd> {
    /// Adds to each of the first 64 rows at most one later row, to make their block invertible.
    gather: Factor<S>,
    /// The inverse of that block.
    normalise: Factor<S>,
    /// The panel's entries in the other rows.
    clear: Factor<S>,
}

struct Scratch<S: Simd> {
    bands: Bands<S>,
    gathered: Buffer<Line>,
}

impl<S: Simd> Elimination<S> {
    /// Starts on `matrix`. Panics unless its rows are a multiple of 64 and at most its columns.
    pub fn new(s: S, matrix: BitMatrix, search: Search) -> Self {
        assert!(matrix.rows.is_multiple_of(64) && matrix.rows <= matrix.columns, "bad dimensions");
        let scratch = Scratch { bands: Bands::new(s), gathered: Buffer::zeroed(64) };
        let panels = Vec::with_capacity(matrix.rows / 64);
        Self { s, search, matrix, panels, has_all_pivots: Mask::TRUE, scratch }
    }

    /// Clears below the diagonal in every whole panel left of column `end`.
    pub fn eliminate_until(&mut self, end: usize) {
        let (s, height) = (self.s, self.matrix.rows / 64);
        for p in self.panels.len()..height.min(end / 64) {
            let (sources, searched) = self.find_pivots(p);
            let gather = Factor::new(s, 1, searched / 64, |_, k| selection(s, &sources, k));
            let clear = Factor::new(s, height - p - 1, 1, |i, _| self.matrix.tile(p + 1 + i, p));

            let mut strips = self.matrix.strips_from(p);
            let (index, words) = strips.next().expect("the panel is in the matrix");
            let rows = &mut self.matrix.strip_mut(index)[64 * p..];
            self.scratch.gather(&gather, rows, words.clone());
            let block = invert_block(s, column(&self.scratch.gathered, p % 8));
            let panel = Panel { gather, normalise: Factor::new(s, 1, 1, |_, _| block), clear };
            self.scratch.clear(&panel, rows, words);

            for (index, words) in strips {
                self.scratch.apply(&panel, &mut self.matrix.strip_mut(index)[64 * p..], words);
            }
            self.panels.push(panel);
        }
    }

    /// The rows that panel `p` needs, and how many were searched.
    fn find_pivots(&mut self, p: usize) -> ([u32; 64], usize) {
        let rows = &self.matrix.strip(p / 8)[64 * p..];
        if self.search == Search::NearFirst && rows.len() > NEAR_ROWS {
            let (sources, found) = find_pivots(self.s, &rows[..NEAR_ROWS], p % 8);
            // The caller chose this search because its matrices all but never fail here.
            if found.declassify() {
                return (sources, NEAR_ROWS);
            }
        }
        let (sources, found) = find_pivots(self.s, rows, p % 8);
        self.has_all_pivots &= found;
        (sources, rows.len())
    }

    /// The matrix as it stands.
    pub fn matrix(&self) -> &BitMatrix {
        &self.matrix
    }

    /// [`BitMatrix::set_word`], with which columns may be replaced by others. Panics if the word's
    /// panel has been eliminated.
    #[inline(always)]
    pub fn set_word(&mut self, row: usize, w: usize, word: u64) {
        assert!(w >= self.panels.len(), "those columns have been eliminated");
        self.matrix.set_word(row, w, word);
    }

    /// Whether the columns eliminated so far are independent.
    pub fn has_all_pivots(&self) -> Mask {
        self.has_all_pivots
    }

    /// A⁻¹, which is meaningless unless A [has all its pivots](Self::has_all_pivots). Panics if A
    /// is not yet wholly eliminated.
    pub fn inverse(&mut self) -> BitMatrix {
        let mut inverse = BitMatrix::identity(self.matrix.rows);
        self.solve(&mut inverse, |index| index * Line::BITS);
        inverse
    }

    /// Replaces `right` by A⁻¹·`right`, given a row above which each of its strips is zero.
    fn solve(&mut self, right: &mut BitMatrix, first_row: fn(usize) -> usize) {
        assert_eq!(64 * self.panels.len(), self.matrix.rows, "the elimination is not finished");
        assert_eq!(right.height(), self.matrix.rows, "the dimensions do not match");
        for (index, words) in right.strips_from(0) {
            let sees_only_zeros = |&(p, panel): &(usize, &Panel<S>)| {
                64 * p + panel.gather.columns() <= first_row(index)
            };
            for (p, panel) in self.panels.iter().enumerate().skip_while(sees_only_zeros) {
                self.scratch.apply(panel, &mut right.strip_mut(index)[64 * p..], words.clone());
            }
        }
        for p in (1..self.panels.len()).rev() {
            let above = Factor::new(self.s, p, 1, |i, _| self.matrix.tile(i, p));
            for (index, words) in right.strips_from(0) {
                let (rest, solved) = right.strip_mut(index).split_at_mut(64 * p);
                above.add_product(&mut self.scratch.bands, &solved[..64], rest, words);
            }
        }
    }
}

impl<S: Simd> Scratch<S> {
    fn apply(&mut self, panel: &Panel<S>, rows: &mut [Line], words: Range<usize>) {
        self.gather(&panel.gather, rows, words.clone());
        self.clear(panel, rows, words);
    }

    fn gather(&mut self, gather: &Factor<S>, rows: &[Line], words: Range<usize>) {
        self.gathered.copy_from_slice(&rows[..64]);
        gather.add_product(&mut self.bands, &rows[..gather.columns()], &mut self.gathered, words);
    }

    fn clear(&mut self, panel: &Panel<S>, rows: &mut [Line], words: Range<usize>) {
        let (pivots, rest) = rows.split_at_mut(64);
        pivots.fill(Line::ZERO);
        panel.normalise.add_product(&mut self.bands, &self.gathered, pivots, words.clone());
        panel.clear.add_product(&mut self.bands, pivots, rest, words);
    }
}

/// The source of a row that has its pivot already.
const NO_ROW: u32 = u32::MAX;

/// Eliminates a copy of word `w` of `rows`, to learn which later row each of the first 64 needs
/// added to it, and whether every column has a pivot.
fn find_pivots<S: Simd>(s: S, rows: &[Line], w: usize) -> ([u32; 64], Mask) {
    kernel!(s, {
        let mut panel = Buffer::from_fn(rows.len(), |i| rows[i][w]);
        let lanes = s.load(&[0u64, 1, 2, 3, 4, 5, 6, 7]);
        let (mut sources, mut found, mut pivot) = ([NO_ROW; 64], Mask::TRUE, 0);
        for j in 0..64 {
            // One pass clears the column before, and keeps in each lane a row that has this one.
            let (mut candidate, mut source) = (s.zero(), s.zero());
            for (k, words) in panel.chunks_exact_mut(S::WORDS).enumerate() {
                let mut rows = s.load(words);
                rows ^= rows.bit_mask((j + 63) % 64) & s.splat(pivot);
                rows.store(words);
                let fit = rows.bit_mask(j);
                candidate = fit.select(rows, candidate);
                source = fit.select(s.splat((k * S::WORDS) as u64), source);
            }
            source |= lanes;
            for bit in 0..S::WORDS.ilog2() {
                let fit = candidate.bit_mask(j);
                candidate = fit.select(candidate, candidate.exchange(2 << bit));
                source = fit.select(source, source.exchange(2 << bit));
            }

            let row = core::mem::take(&mut panel[j as usize]);
            let ready = Mask::bit(row, j);
            pivot = ready.select(row, row ^ candidate.first());
            sources[j as usize] = ready.select(NO_ROW, source.first() as u32);
            found &= Mask::bit(pivot, j);
        }
        (sources, found)
    })
}

/// Tile `k` of the matrix whose row j has a one in column `sources[j]`.
fn selection<S: Simd>(s: S, sources: &[u32; 64], k: usize) -> [u64; 64] {
    kernel!(s, {
        let mut tile = [0; 64];
        for (row, &source) in tile.iter_mut().zip(sources) {
            *row = Mask::equal((source / 64).into(), k as u64).word() & 1 << (source % 64);
        }
        tile
    })
}

/// Inverts in place, by Gauss and Jordan, a block that needs no search for pivots.
fn invert_block<S: Simd>(s: S, mut block: [u64; 64]) -> [u64; 64] {
    kernel!(s, {
        for j in 0..64 {
            let pivot = block[j];
            for words in block.chunks_exact_mut(S::WORDS) {
                let rows = s.load(words);
                (rows ^ (rows.bit_mask(j as u32) & s.splat(pivot & !(1 << j)))).store(words);
            }
            block[j] = pivot;
        }
        block
    })
}
