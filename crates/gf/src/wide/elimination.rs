//! Gaussian elimination on rows of `W` words, stored as `W` planes of equal length.
//!
//! A row's *pivot* is its lowest set bit. Rows are in *echelon order* when each pivot is clear in
//! all later rows. A dependent row becomes zero and stays in place, and a zero row clears nothing,
//! so no step needs to know the rank. Fields with the same number of words share this code.

use core::array::from_fn;

use super::vector::BLOCK;
use crate::backend::barrier::opaque;
use crate::{Buffer, Mask, Register, Simd, kernel};

type Row<const W: usize> = [u64; W];
type Block = [u64; BLOCK];

/// The number of each row in a block.
const NUMBERS: Block = [0, 1, 2, 3, 4, 5, 6, 7];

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
struct RowsMut<'a, const W: usize>([&'a mut [Block]; W]);

impl<'a, const W: usize> RowsMut<'a, W> {
    #[inline(always)]
    fn new(planes: &'a mut [u64], len: usize) -> Self {
        let (mut blocks, count) = (planes.as_chunks_mut().0, len.div_ceil(BLOCK));
        Self(from_fn(|_| blocks.split_off_mut(..count).expect("the planes hold the rows")))
    }

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.0[0].len()
    }

    #[inline(always)]
    fn get(&self, i: usize) -> Row<W> {
        from_fn(|w| self.0[w][i / BLOCK][i % BLOCK])
    }

    /// Clears each pivot in turn from block `b`, by adding its row, except where `spared` has a
    /// word of ones. Returns the rows to which the last one was added.
    #[inline(always)]
    fn clear<S: Simd>(
        &mut self,
        s: S,
        b: usize,
        spared: Option<&[u64]>,
        pivots: &[Pivot<W>],
    ) -> Block {
        let mut hits = [0; BLOCK];
        for i in (0..BLOCK).step_by(S::WORDS) {
            let mut words = [s.zero(); W];
            for w in 0..W {
                words[w] = s.load(&self.0[w][b][i..]);
            }
            for pivot in pivots {
                let (mut bit, mut wanted) = (s.zero(), 0);
                for w in 0..W {
                    bit |= words[w] & s.splat(pivot.bit[w]);
                    wanted |= pivot.bit[w];
                }
                // No row matches a word of ones. A zero row must hit nothing, since what it carries
                // need not be zero.
                let mut wanted = s.splat(wanted | Mask::zero(wanted).word());
                if let Some(spared) = spared {
                    wanted |= s.load(&spared[i..]);
                }
                let hit = bit.equal::<u64>(wanted);
                for w in 0..W {
                    words[w] ^= hit & s.splat(pivot.row[w]);
                }
                hit.store(&mut hits[i..]);
            }
            for w in 0..W {
                words[w].store(&mut self.0[w][b][i..]);
            }
        }
        hits
    }

    /// Adds `row` to the `chosen` rows of block `b`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, s: S, b: usize, chosen: Block, row: Row<W>) {
        for i in (0..BLOCK).step_by(S::WORDS) {
            for w in 0..W {
                let words = &mut self.0[w][b][i..];
                (s.load(words) ^ (s.load(&chosen[i..]) & s.splat(row[w]))).store(words);
            }
        }
    }
}

/// A row, and the one bit of it that is cleared from others.
#[derive(Clone, Copy)]
struct Pivot<const W: usize> {
    row: Row<W>,
    bit: Row<W>,
}

impl<const W: usize> Pivot<W> {
    #[inline(always)]
    fn lowest(row: Row<W>) -> Self {
        Self { row, bit: lowest_bit(row) }
    }

    #[inline(always)]
    fn highest(row: Row<W>) -> Self {
        let (mut bit, mut searching) = (row, Mask::TRUE);
        for word in bit.iter_mut().rev() {
            let below = [1, 2, 4, 8, 16, 32].iter().fold(*word, |smear, k| smear | smear >> k);
            *word = opaque(below ^ below >> 1) & searching.word();
            searching &= Mask::zero(below);
        }
        Self { row, bit }
    }

    /// Clears the bit from one row. The barriers keep the words out of the slower vector registers.
    #[inline(always)]
    fn clear(self, row: Row<W>) -> Row<W> {
        let hit = nonzero::<W>(from_fn(|w| opaque(row[w] & self.bit[w])));
        from_fn(|w| opaque(row[w] ^ (hit.word() & self.row[w])))
    }
}

/// The row with only its lowest set bit, if it has one.
#[inline(always)]
pub(super) fn lowest_bit<const W: usize>(mut row: Row<W>) -> Row<W> {
    let mut searching = Mask::TRUE;
    for word in &mut row {
        let found = Mask::nonzero(*word);
        *word = opaque(*word & word.wrapping_neg()) & searching.word();
        searching &= !found;
    }
    row
}

#[inline(always)]
fn nonzero<const W: usize>(row: Row<W>) -> Mask {
    Mask::nonzero(row.iter().fold(0, |any, word| any | word))
}

/// Chooses row `target`, if block `b` holds it.
#[inline(always)]
fn only<S: Simd>(s: S, b: usize, target: u64) -> Block {
    let mut chosen = [0; BLOCK];
    for i in (0..BLOCK).step_by(S::WORDS) {
        let numbers = s.load(&NUMBERS[i..]) | s.splat((b * BLOCK) as u64);
        numbers.equal::<u64>(s.splat(target)).store(&mut chosen[i..]);
    }
    chosen
}

/// Brings `len` rows into echelon order.
pub(super) fn echelon<S: Simd, const W: usize>(s: S, planes: &mut [u64], len: usize) {
    kernel!(s, eliminate(s, RowsMut::<W>::new(planes, len), None, len))
}

/// The same, doing each row operation to the rows of `carried` too.
pub(super) fn echelon_carrying<S: Simd, const W: usize>(
    s: S,
    planes: &mut [u64],
    carried: &mut [u64],
    len: usize,
) {
    kernel!(s, eliminate(s, RowsMut::<W>::new(planes, len), Some(RowsMut::new(carried, len)), len))
}

#[inline(always)]
fn eliminate<S: Simd, const W: usize>(
    s: S,
    mut rows: RowsMut<W>,
    mut carried: Option<RowsMut<W>>,
    len: usize,
) {
    const EARLIER: [u64; 15] = [!0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
    let mut row = if len > 0 { rows.get(0) } else { return };
    for next in 1..len {
        // The next row is also reduced on its own, so that its turn need not wait for the pass.
        let pivot = Pivot::lowest(row);
        row = pivot.clear(rows.get(next));
        let load = carried.as_ref().map_or([0; W], |carried| carried.get(next - 1));
        let blocks = rows.blocks();
        let mut pass = {
            #[inline(always)]
            |b, spared: Option<&[u64]>| {
                let hits = rows.clear(s, b, spared, &[pivot]);
                if let Some(carried) = &mut carried {
                    carried.add(s, b, hits, load);
                }
            }
        };
        pass(next / BLOCK, Some(&EARLIER[7 - next % BLOCK..]));
        for b in next / BLOCK + 1..blocks {
            pass(b, None);
        }
    }
}

/// Reduces `len` rows modulo the `count` rows of `basis`, which are in echelon order.
pub(super) fn reduce<S: Simd, const W: usize>(
    s: S,
    (planes, len): (&mut [u64], usize),
    (basis, count): (&[u64], usize),
) {
    kernel!(s, {
        let (mut rows, basis) = (RowsMut::<W>::new(planes, len), Rows::<W>::new(basis));
        // Two pivots share each load and store. The last may be a zero that pads the basis.
        for j in (0..count).step_by(2) {
            let pivots = [Pivot::lowest(basis.get(j)), Pivot::lowest(basis.get(j + 1))];
            for b in 0..rows.blocks() {
                rows.clear(s, b, None, &pivots);
            }
        }
    })
}

/// Copies the non-zero rows among the `count` of `source`, in order, to the `len` blank rows of
/// `planes`. Rows that do not fit are dropped.
pub(super) fn compact<S: Simd, const W: usize>(
    s: S,
    (planes, len): (&mut [u64], usize),
    (source, count): (&[u64], usize),
) {
    kernel!(s, {
        let (rows, source) = (RowsMut::<W>::new(planes, len), Rows::<W>::new(source));
        let mut next = 0u64;
        let places = Buffer::from_fn(count, |j| {
            let place = next;
            next = next.wrapping_sub(nonzero(source.get(j)).word());
            place
        });
        for b in 0..rows.blocks() {
            let mut sums = [[[0; BLOCK]; 1]; W];
            let mut block = RowsMut(sums.each_mut().map(|plane| &mut plane[..]));
            for j in b * BLOCK..count.min(source.0[0].len()) {
                block.add(s, 0, only(s, b, places[j]), source.get(j));
            }
            for w in 0..W {
                rows.0[w][b] = sums[w][0];
            }
        }
        for plane in rows.0 {
            plane.as_flattened_mut()[len..].fill(0);
        }
    })
}

/// Writes to the blank `sorted` the canonical basis of `len` rows: each row's *highest* bit is
/// clear in all others, and the rows descend. `planes` is left unsorted.
pub(super) fn canonical<S: Simd, const W: usize>(
    s: S,
    (planes, len): (&mut [u64], usize),
    sorted: &mut [u64],
) {
    kernel!(s, {
        let (mut rows, mut sorted) = (RowsMut::<W>::new(planes, len), RowsMut::new(sorted, len));
        let mut pivots = [0; W];
        for j in 0..len {
            let pivot = Pivot::highest(rows.get(j));
            for b in 0..rows.blocks() {
                rows.clear(s, b, Some(&only(s, b, j as u64)), &[pivot]);
            }
            pivots = from_fn(|w| pivots[w] | pivot.bit[w]);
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
            for b in 0..sorted.blocks() {
                sorted.add(s, b, only(s, b, place), row);
            }
        }
    })
}
