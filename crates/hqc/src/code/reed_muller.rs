//! The inner code: several copies of the first-order Reed-Muller code of length 128.
//!
//! Bit j of a symbol's word is the symbol's bit 7, plus the parity of its other bits AND j.

use codekem_gf::bits::{INDEX_BIT, insert_zero};
use codekem_gf::{Mask, Register, Simd, kernel, unroll};

const WORD_LEN: usize = 16;
const MAX_COPIES: usize = 5;

/// The decoder counts in these units, which leaves the low bits of a lane for a label.
const UNIT: u16 = 16;
/// More than any correlation, so that adding it makes them all positive.
const BIAS: u16 = 512 * UNIT;

pub(super) struct ReedMuller {
    copies: usize,
}

impl ReedMuller {
    pub const fn new(copies: usize) -> Self {
        assert!(copies <= MAX_COPIES);
        Self { copies }
    }

    /// The bytes that one symbol becomes.
    pub const fn block_len(&self) -> usize {
        WORD_LEN * self.copies
    }

    /// Adds each symbol's block to `sum`.
    pub fn add_blocks(&self, symbols: &[u8], sum: &mut [u8]) {
        for (&symbol, block) in symbols.iter().zip(sum.chunks_exact_mut(self.block_len())) {
            let bit = |i| Mask::bit(symbol.into(), i as u32).word();
            let low = (0..6).fold(bit(7), |word, i| word ^ (bit(i) & INDEX_BIT[i]));
            let word = u128::from(low ^ bit(6)) << 64 | u128::from(low);
            for copy in block.as_chunks_mut().0 {
                *copy = (u128::from_le_bytes(*copy) ^ word).to_le_bytes();
            }
        }
    }

    /// Finds the symbol nearest to each block. On a tie, it has the lowest bits 0 to 6.
    ///
    /// Each block has a 16-bit lane, so the Walsh-Hadamard transform moves nothing between lanes.
    pub fn decode<S: Simd>(&self, s: S, blocks: &[u8], symbols: &mut [u8]) {
        kernel!(s, {
            let lanes = S::BYTES / 2;
            let mut pieces = [[[0u16; 32]; 8]; MAX_COPIES];
            let pieces = &mut pieces[..self.copies];
            let mut spectrum = [[s.zero(); 16]; 8];
            let batches = blocks.chunks(lanes * self.block_len());
            for (blocks, symbols) in batches.zip(symbols.chunks_mut(lanes)) {
                for (lane, block) in (0..lanes).zip(blocks.chunks_exact(self.block_len())) {
                    for (pieces, word) in pieces.iter_mut().zip(block.as_chunks::<WORD_LEN>().0) {
                        for (piece, bytes) in pieces.iter_mut().zip(word.as_chunks().0) {
                            piece[lane] = u16::from_le_bytes(*bytes);
                        }
                    }
                }
                for (high, row) in spectrum.iter_mut().enumerate() {
                    *row = count_ones(s, pieces, high);
                    hadamard(s, row);
                    // This centres each of the 16 counts on zero.
                    row[0] = row[0].minus(s.splat(8 * self.copies as u16 * UNIT));
                }
                let mut peaks = [0u16; 32];
                peak(s, &spectrum).store(&mut peaks);
                symbols.iter_mut().zip(peaks).for_each(|(symbol, peak)| *symbol = peak as u8);
            }
        })
    }
}

/// Replaces each symbol by the one whose word has at j what its own has at j XOR `offset`.
pub(super) fn move_origin(symbols: &mut [u8], offset: u8) {
    for symbol in symbols {
        let mut parity = *symbol & offset;
        for distance in [4, 2, 1] {
            parity ^= parity << distance;
        }
        *symbol ^= parity & 0x80;
    }
}

/// For each bit of the words' piece `high`, the number of copies in which it is set.
#[inline(always)]
fn count_ones<S: Simd>(s: S, copies: &[[[u16; 32]; 8]], high: usize) -> [S::Reg; 16] {
    let mut nibbles = [s.zero(); 4];
    for pieces in copies {
        let piece = s.load(&pieces[high]);
        for i in 0..4 {
            nibbles[i] = plus(s, nibbles[i], piece >> i as u32 & s.splat(0x1111u16));
        }
    }
    let mut counts = [s.zero(); 16];
    unroll!(j < 16, {
        let count = nibbles[j % 4] >> (j / 4 * 4) as u32 & s.splat(0xfu16);
        counts[j] = count << UNIT.ilog2();
    });
    counts
}

/// The Walsh-Hadamard transform. Negative lanes borrow from their neighbours, and the bias repays it.
#[inline(always)]
fn hadamard<S: Simd, const N: usize>(s: S, values: &mut [S::Reg; N]) {
    unroll!(k < N.ilog2(), {
        for i in 0..N / 2 {
            let even = insert_zero(i, k as u32);
            let (a, b) = (values[even], values[even + (1 << k)]);
            (values[even], values[even + (1 << k)]) = (plus(s, a, b), a.minus(b));
        }
    });
}

/// Finishes the transform, and returns the symbol that its largest magnitude stands for.
#[inline(always)]
fn peak<S: Simd>(s: S, spectrum: &[[S::Reg; 16]; 8]) -> S::Reg {
    // A key is a biased correlation, then the complements of bits 4 to 6 and of bit 7 of its symbol.
    let label = |high: usize, negated: usize| !(high << 1 | negated) as u16 % UNIT;
    let (mut best, mut best_low) = (s.zero(), s.zero());
    for low in 0..16 {
        let mut column = [s.zero(); 8];
        for high in 0..8 {
            column[high] = spectrum[high][low];
        }
        hadamard(s, &mut column);
        let mut key = s.zero();
        for high in 0..8 {
            let plain = s.splat(BIAS + label(high, 0)).minus(column[high]);
            let negated = plus(s, s.splat(BIAS + label(high, 1)), column[high]);
            key = key.min_max::<u16>(plain.min_max::<u16>(negated).1).1;
        }
        // Bit 7 takes no part in breaking a tie.
        let to_beat = best | s.splat(1u16);
        let stays = to_beat.min_max::<u16>(key).1.equal::<u16>(to_beat);
        (best, best_low) = (stays.select(best, key), stays.select(best_low, s.splat(low as u16)));
    }
    (!best & s.splat(1u16)) << 7 | (!best & s.splat(0b1110u16)) << 3 | best_low
}

#[inline(always)]
fn plus<S: Simd>(s: S, a: S::Reg, b: S::Reg) -> S::Reg {
    a.minus(s.zero().minus(b))
}
