//! Products by carry-less multiplication.
//!
//! Multiplying by an element is a Toeplitz matrix of words, whose diagonals are two of its periods,
//! so nothing needs reducing afterwards. A formula turns that into products of blocks, and as many
//! of those as a register has words are computed side by side.

use super::formula::{Split, Term};
use super::toeplitz::{self, Row};
use crate::{Register, Simd, kernel, unroll};

/// The words that are summed in registers at once.
const RUN: usize = 32;
type Run = [u8; 8 * RUN];

/// The products that share one matrix.
const SHARING: usize = 2;

/// For each block, what is to be added to the word before it.
type Carries = [u64; Split::Large.blocks()];

/// For each pair `(sum, factor)`, adds the product of `factor` and the element whose two periods
/// meet at the middle of `periods`. The bits of `sum` from n on become meaningless.
pub(super) fn add_products<S: Simd>(
    s: S,
    split: Split,
    periods: &[u8],
    pairs: &mut [(&mut [u8], &[u8])],
) {
    /// The registers for a matrix, a vector, the rows of their product, and its scratch.
    const fn room(split: Split) -> usize {
        5 * split.block_words() + toeplitz::scratch_len(split.block_words())
    }

    #[inline(never)]
    fn lend<S: Simd, const N: usize>(s: S, operation: &mut dyn FnMut(&mut [S::Reg])) {
        operation(&mut [s.zero(); N]);
    }

    let operation = &mut |room: &mut [S::Reg]| {
        pairs.chunks_mut(SHARING).for_each(|pairs| add_terms(s, split, periods, pairs, room));
    };
    match split {
        Split::Small => lend::<S, { room(Split::Small) }>(s, operation),
        Split::Medium | Split::Large => lend::<S, { room(Split::Large) }>(s, operation),
    }
}

fn add_terms<S: Simd>(
    s: S,
    split: Split,
    periods: &[u8],
    pairs: &mut [(&mut [u8], &[u8])],
    room: &mut [S::Reg],
) {
    let m = split.block_words();
    let (matrix, room) = room.split_at_mut(2 * m);
    let (vector, room) = room.split_at_mut(m);
    let (rows, scratch) = room.split_at_mut(2 * m);
    let rows = rows.as_chunks_mut().0;

    let mut carries = [Carries::default(); SHARING];
    for terms in split.terms().chunks(S::WORDS) {
        // Numbering the factor's blocks backwards makes a Hankel matrix of the blocks.
        let [mut diagonals, mut inputs] = [[0; 8]; 2];
        for (lane, term) in terms.iter().enumerate() {
            diagonals[lane] = term.diagonals;
            inputs[lane] = term.blocks.reverse_bits() >> (32 - split.blocks());
        }
        gather(s, matrix, periods.as_chunks().0, m / RUN, &diagonals);
        for ((sum, factor), carries) in pairs.iter_mut().zip(&mut carries) {
            gather(s, vector, factor.as_chunks().0, m / RUN, &inputs);
            toeplitz::product(s, matrix, vector, rows, scratch);
            distribute(s, sum.as_chunks_mut().0, carries, rows, terms, vector);
        }
    }

    // Adding a word any earlier would stall the next load of its register.
    for ((sum, _), carries) in pairs.iter_mut().zip(carries) {
        for (block, carry) in sum.as_chunks_mut().0.chunks_mut(m).zip(&carries[1..]) {
            block[m - 1] = (u64::from_le_bytes(block[m - 1]) ^ carry).to_le_bytes();
        }
    }
}

/// Fills each lane of `lanes` with the sum of the words that start at each block of its set.
fn gather<S: Simd>(s: S, lanes: &mut [S::Reg], source: &[Run], block_runs: usize, sets: &[u32; 8]) {
    kernel!(s, {
        for (i, run) in lanes.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
            for lane in 0..S::WORDS {
                let mut sum = [s.zero(); 16];
                for bytes in members(sets[lane]).map(|block| &source[block * block_runs + i]) {
                    for k in 0..RUN / S::WORDS {
                        sum[k] ^= s.load(&bytes[k * S::BYTES..]);
                    }
                }
                for k in 0..RUN / S::WORDS {
                    run[k * S::WORDS + lane] = sum[k];
                }
            }
            for square in run.chunks_exact_mut(S::WORDS) {
                transpose::<S>(square);
            }
        }
    })
}

/// Adds each lane of `rows` to each block of its term. Word i takes the high half of row i and the
/// low half of row i + 1.
fn distribute<S: Simd>(
    s: S,
    sum: &mut [Run],
    carries: &mut Carries,
    rows: &[Row<S>],
    terms: &[Term],
    words: &mut [S::Reg],
) {
    kernel!(s, {
        let (mut next_low, block_runs) = (s.zero(), words.len() / RUN);
        let runs = words.as_chunks_mut::<RUN>().0.iter_mut().zip(rows.as_chunks::<RUN>().0);
        for (i, (run, rows)) in runs.enumerate().rev() {
            for (square, rows) in
                run.chunks_exact_mut(S::WORDS).zip(rows.chunks_exact(S::WORDS)).rev()
            {
                for j in (0..S::WORDS).rev() {
                    let [low, high] = rows[j][0].transpose_pairs(rows[j][1]);
                    (square[j], next_low) = (high ^ next_low, low);
                }
                transpose::<S>(square);
            }
            for (lane, term) in (0..S::WORDS).zip(terms) {
                let mut own = [s.zero(); 16];
                for k in 0..RUN / S::WORDS {
                    own[k] = run[k * S::WORDS + lane];
                }
                for block in members(term.blocks) {
                    for (bytes, own) in
                        sum[block * block_runs + i].chunks_exact_mut(S::BYTES).zip(own)
                    {
                        (s.load(bytes) ^ own).store(bytes);
                    }
                }
            }
        }

        let mut words_before = [0u64; 8];
        next_low.store(&mut words_before);
        for (term, word) in terms.iter().zip(words_before) {
            members(term.blocks).for_each(|block| carries[block] ^= word);
        }
    })
}

/// Transposes a square of words.
#[inline(always)]
fn transpose<S: Simd>(square: &mut [S::Reg]) {
    // First the squares of 2 by 2, and then the two squares of their pairs.
    for two_rows in square.as_chunks_mut().0 {
        let [a, b] = *two_rows;
        *two_rows = a.transpose_pairs(b);
    }
    unroll!(_round < S::WORDS.ilog2() - 1, {
        let mut old = [square[0]; 8];
        old[..S::WORDS].copy_from_slice(square);
        for i in 0..S::WORDS / 2 {
            let first = i / 2 * 4 + i % 2;
            let (even, odd) = old[first].unzip(old[first + 2]);
            // The two steps cancel within pairs, and compile to one that moves them whole.
            [square[i], square[i + S::WORDS / 2]] = even.transpose_pairs(odd);
        }
    });
}

#[inline(always)]
fn members(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}
