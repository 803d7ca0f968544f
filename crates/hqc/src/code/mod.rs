//! The public code: Reed-Solomon outside, and a duplicated Reed-Muller code inside.
//!
//! Both work in the field and bit order of one version, and a linear map on symbols gives the other.

mod field;
mod reed_muller;
mod reed_solomon;

use codekem_gf::Simd;

pub(crate) use field::Basis;
use reed_muller::ReedMuller;
use reed_solomon::{ReedSolomon, Symbols};

/// The most bytes in a message.
pub(crate) const MAX_MESSAGE: usize = 32;

/// One size of the concatenated code.
pub(crate) struct Code {
    outer: ReedSolomon,
    inner: ReedMuller,
}

/// How a version writes the code's symbols.
pub(crate) struct Notation {
    pub basis: Basis,
    /// Bit j of a Reed-Muller word is the value at the point j XOR this.
    pub point_offset: u8,
}

impl Code {
    /// Messages have k bytes, t symbols can be corrected, and each is sent `copies` times.
    pub const fn new(k: usize, t: usize, copies: usize) -> Self {
        Self { outer: ReedSolomon::new(k, t), inner: ReedMuller::new(copies) }
    }

    pub const fn message_len(&self) -> usize {
        self.outer.k
    }

    /// The symbols in a word of the outer code.
    pub const fn symbols(&self) -> usize {
        self.outer.len()
    }

    /// The bytes in a codeword.
    pub const fn word_len(&self) -> usize {
        self.symbols() * self.inner.block_len()
    }

    /// Adds the codeword of `message` to the start of `sum`.
    pub fn add_codeword<S: Simd>(&self, s: S, notation: &Notation, message: &[u8], sum: &mut [u8]) {
        let mut symbols: Symbols = [0; _];
        symbols[self.outer.message()].copy_from_slice(message);
        notation.basis.convert(s, &mut symbols);
        self.outer.encode(s, &mut symbols);
        notation.basis.convert(s, &mut symbols);
        let symbols = &mut symbols[..self.outer.len()];
        reed_muller::move_origin(symbols, notation.point_offset);
        self.inner.add_blocks(symbols, sum);
    }

    /// Decodes the start of `word`. Past the code's capacity the message is meaningless, and nothing
    /// tells so.
    pub fn decode<S: Simd>(&self, s: S, notation: &Notation, word: &[u8], message: &mut [u8]) {
        let mut symbols = self.nearest_symbols(s, notation, word);
        notation.basis.convert(s, &mut symbols);
        self.outer.correct(s, &mut symbols);
        notation.basis.convert(s, &mut symbols);
        message.copy_from_slice(&symbols[self.outer.message()]);
    }

    /// The first stage of decoding: the symbol nearest to each block.
    pub fn nearest_symbols<S: Simd>(&self, s: S, notation: &Notation, word: &[u8]) -> Symbols {
        let mut symbols: Symbols = [0; _];
        let used = &mut symbols[..self.outer.len()];
        self.inner.decode(s, &word[..self.word_len()], used);
        reed_muller::move_origin(used, notation.point_offset);
        symbols
    }
}
