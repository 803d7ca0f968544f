//! Gaussian elimination on rows of `W` words, stored as `W` planes of equal length.
//!
//! A row's *pivot* is its lowest set bit. Rows are in *echelon order* when each pivot is clear in
//! all later rows. A dependent row becomes zero and stays in place, and a zero row clears nothing,
//! so no step needs to know the rank. Fields with the same number of words share this code.

use core::array::from_fn;

use crate::{Mask, Register, Simd, kernel};

type Row<const W: usize> = [u64; W];

/// Rows being read.
#[derive(Clone, Copy)]
struct Rows<'a, const W: usize>([&'a [u64]; W]);

impl<'a, const W: usize> Rows<'a, W> {
    #[inline(always)]
    fn new(planes: &'a [u64]) -> Self {
        let stride = planes.len() / W;
        Self(from_fn(|w| &planes[w * stride..][..stride]))
    }

    #[inline(always)]
    fn get(self, i: usize) -> Row<W> {
        from_fn(|w| self.0[w][i])
    }
}

/// Rows being changed.
struct RowsMut<'a, const W: usize>([&'a mut [u64]; W]);

impl<'a, const W: usize> RowsMut<'a, W> {
    #[inline(always)]
    fn new(mut planes: &'a mut [u64]) -> Self {
        let stride = planes.len() / W;
        Self(from_fn(|_| planes.split_off_mut(..stride).expect("each plane has one stride")))
    }

    #[inline(always)]
    fn get(&self, i: usize) -> Row<W> {
        from_fn(|w| self.0[w][i])
    }

    /// Adds `row` to those rows of the register at `i` that have the bit `pivot` and are `chosen`.
    #[inline(always)]
    fn clear<S: Simd>(&mut self, s: S, i: usize, chosen: S::Reg, pivot: Row<W>, row: Row<W>) {
        let (mut words, mut bit) = ([s.zero(); W], s.zero());
        for w in 0..W {
            words[w] = s.load(&self.0[w][i..]);
            bit |= words[w] & s.splat(pivot[w]);
        }
        let hit = chosen & !bit.equal::<u64>(s.zero());
        for w in 0..W {
            (words[w] ^ (hit & s.splat(row[w]))).store(&mut self.0[w][i..]);
        }
    }

    /// Adds `row` to the rows whose word of `hit` is all ones, in the register at `i`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, s: S, i: usize, hit: S::Reg, row: Row<W>) {
        for w in 0..W {
            (s.load(&self.0[w][i..]) ^ (hit & s.splat(row[w]))).store(&mut self.0[w][i..]);
        }
    }
}

/// The lowest set bit of a row.
#[inline(always)]
fn lowest_bit<const W: usize>(row: Row<W>) -> Row<W> {
    let mut searching = Mask::TRUE;
    row.map(|word| {
        let bit = word & word.wrapping_neg() & searching.word();
        searching &= Mask::zero(word);
        bit
    })
}

/// The highest set bit of a row.
#[inline(always)]
fn highest_bit<const W: usize>(mut row: Row<W>) -> Row<W> {
    let mut searching = Mask::TRUE;
    for word in row.iter_mut().rev() {
        let below = [1, 2, 4, 8, 16, 32].iter().fold(*word, |smear, k| smear | smear >> k);
        *word = (below ^ below >> 1) & searching.word();
        searching &= Mask::zero(below);
    }
    row
}

#[inline(always)]
fn nonzero<const W: usize>(row: Row<W>) -> Mask {
    Mask::nonzero(row.iter().fold(0, |any, word| any | word))
}

/// The number of each lane.
const LANES: [u64; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

/// A word of ones in the lane of row `target`, if the register at `i` holds it.
#[inline(always)]
fn lane_of<S: Simd>(s: S, i: usize, target: u64) -> S::Reg {
    (s.load(&LANES) | s.splat(i as u64)).equal::<u64>(s.splat(target))
}

/// Brings the first `len` rows into echelon order.
pub(super) fn echelon<S: Simd, const W: usize>(s: S, planes: &mut [u64], len: usize) {
    const AFTER: [u64; 15] = [0, 0, 0, 0, 0, 0, 0, !0, !0, !0, !0, !0, !0, !0, !0];
    kernel!(s, {
        let mut rows = RowsMut::<W>::new(planes);
        for next in 1..len {
            let row = rows.get(next - 1);
            let pivot = lowest_bit(row);
            let (start, done) = (next - next % S::WORDS, next % S::WORDS);
            rows.clear(s, start, s.load(&AFTER[7 - done..]), pivot, row);
            let mut i = start + S::WORDS;
            while i < len {
                rows.clear(s, i, !s.zero(), pivot, row);
                i += S::WORDS;
            }
        }
    })
}

/// Reduces the first `len` rows modulo the first `count` rows of `basis`, in echelon order.
pub(super) fn reduce<S: Simd, const W: usize>(
    s: S,
    (planes, len): (&mut [u64], usize),
    (basis, count): (&[u64], usize),
) {
    kernel!(s, {
        let (mut rows, basis) = (RowsMut::<W>::new(planes), Rows::<W>::new(basis));
        for j in 0..count {
            let row = basis.get(j);
            let pivot = lowest_bit(row);
            for i in (0..len).step_by(S::WORDS) {
                rows.clear(s, i, !s.zero(), pivot, row);
            }
        }
    })
}

/// Copies the non-zero rows among the first `count` of `source`, in order, to the first `len` rows
/// of the blank `planes`. Rows that do not fit are dropped.
pub(super) fn compact<S: Simd, const W: usize>(
    s: S,
    (planes, len): (&mut [u64], usize),
    (source, count): (&[u64], usize),
) {
    kernel!(s, {
        let (rows, source) = (RowsMut::<W>::new(planes), Rows::<W>::new(source));
        for i in (0..len).step_by(S::WORDS) {
            let (mut sums, mut place) = ([s.zero(); W], 0u64);
            for j in 0..count {
                let (row, hit) = (source.get(j), lane_of(s, i, place));
                for w in 0..W {
                    sums[w] ^= hit & s.splat(row[w]);
                }
                place = place.wrapping_sub(nonzero(row).word());
            }
            for w in 0..W {
                sums[w].store(&mut rows.0[w][i..]);
            }
        }
        for plane in rows.0 {
            plane[len..].fill(0);
        }
    })
}

/// Writes to the blank `sorted` the canonical basis of the first `len` rows: each row's *highest*
/// bit is clear in all others, and the rows descend. `planes` is left unsorted.
pub(super) fn canonical<S: Simd, const W: usize>(
    s: S,
    (planes, len): (&mut [u64], usize),
    sorted: &mut [u64],
) {
    kernel!(s, {
        let (mut rows, mut sorted) = (RowsMut::<W>::new(planes), RowsMut::<W>::new(sorted));
        let mut pivots = [0; W];
        for j in 0..len {
            let row = rows.get(j);
            let pivot = highest_bit(row);
            for i in (0..len).step_by(S::WORDS) {
                rows.clear(s, i, !lane_of(s, i, j as u64), pivot, row);
            }
            pivots = from_fn(|w| pivots[w] | pivot[w]);
        }
        for j in 0..len {
            // A row's place is the number of pivots above its own.
            let row = rows.get(j);
            let (mut place, mut passed) = (0u64, Mask::FALSE);
            for w in 0..W {
                let pivot = row[w] & pivots[w];
                let above = (pivot.wrapping_neg() ^ pivot) | passed.word();
                place = place.wrapping_add((pivots[w] & above).count_ones().into());
                passed |= Mask::nonzero(pivot);
            }
            for i in (0..len).step_by(S::WORDS) {
                sorted.add(s, i, lane_of(s, i, place), row);
            }
        }
    })
}
