//! Encapsulation: one pass over the public key, with no allocation.

use codekem_gf::backend::Spaced;
use codekem_gf::bits::parities;
use codekem_gf::ct::{declassify, wiping_stack};
use codekem_gf::{Backend, Register, Simd, dispatch, kernel};
use codekem_kem::Error;
use codekem_kem::scheme::Random;

use crate::error_vector::{self, ErrorVector};
use crate::hash::{CONFIRMATION, SESSION_KEY, hash};
use crate::params::{Params, Size};
use crate::stack;

/// Writes a ciphertext and its secret, given a checked public key.
pub(crate) fn encapsulate(
    params: &Params,
    backend: Backend,
    public: &[u8],
    random: &mut Random<'_>,
    ciphertext: &mut [u8],
    shared: &mut [u8],
) -> Result<(), Error> {
    wiping_stack::<{ stack::ENCAPSULATION }, _>(|| {
        let mut encapsulation = Encapsulation::BLANK;
        encapsulation.start(params, backend, random)?;
        encapsulation.absorb(backend, public);
        encapsulation.finish(params, ciphertext, shared);
        Ok(())
    })
}

/// An encapsulation under way. Its owner wipes it, and the stack that its steps use.
#[cfg_attr(test, derive(PartialEq))]
pub(crate) struct Encapsulation {
    e: ErrorVector,
    encoder: Encoder,
}

impl Encapsulation {
    pub const BLANK: Self = Self {
        e: [0; _],
        encoder: Encoder { row_len: 0, row: 0, column: 0, right: [0; _], syndrome: [0; _] },
    };

    /// Draws the error vector of a blank encapsulation.
    pub fn start(
        &mut self,
        params: &Params,
        backend: Backend,
        random: &mut Random<'_>,
    ) -> Result<(), Error> {
        dispatch!(backend, |s| {
            error_vector::sample(s, &params.size, random, &mut self.e)?;
            self.encoder.start(s, &params.size, &self.e);
        });
        Ok(())
    }

    /// Takes the next bytes of the public key.
    #[inline]
    pub fn absorb(&mut self, backend: Backend, bytes: &[u8]) {
        dispatch!(backend, |s| self.encoder.absorb(s, bytes));
    }

    /// Writes the ciphertext and its secret, once every row has come.
    pub fn finish(&self, params: &Params, ciphertext: &mut [u8], shared: &mut [u8]) {
        let (syndrome, confirmation) = ciphertext.split_at_mut(params.size.syndrome_len());
        self.encoder.finish(syndrome);
        let e = &self.e[..params.size.n / 8];
        if params.version.confirmation {
            hash(CONFIRMATION, &[e], confirmation);
        }
        // The ciphertext is the scheme's public output.
        declassify(ciphertext);
        hash(SESSION_KEY, &[e, ciphertext], shared);
    }
}

/// How many distant parts of the key are read side by side.
const STREAMS: usize = 8;

/// The syndrome (I | T)·e, built up from the bytes of T in order.
#[cfg_attr(test, derive(PartialEq))]
struct Encoder {
    row_len: usize,
    /// The place of the next byte of T.
    row: usize,
    column: usize,
    /// The part of e that meets T.
    right: ErrorVector,
    /// The syndrome so far, and a spare word.
    syndrome: [u64; 27],
}

impl Encoder {
    fn start<S: Simd>(&mut self, s: S, size: &Size, e: &ErrorVector) {
        let (whole, shift) = (size.rows() / 8, size.rows() % 8);
        self.row_len = size.row_len();
        for (i, bytes) in e.as_chunks().0.iter().enumerate().take(size.rows().div_ceil(64)) {
            let surplus = (64 * (i + 1)).saturating_sub(size.rows());
            self.syndrome[i] = u64::from_le_bytes(*bytes) & u64::MAX >> surplus;
        }
        kernel!(s, {
            let right = &mut self.right;
            for ((byte, &low), &high) in right.iter_mut().zip(&e[whole..]).zip(&e[whole + 1..]) {
                *byte = (u16::from_le_bytes([low, high]) >> shift) as u8;
            }
            right[e.len() - 1 - whole] = e[e.len() - 1] >> shift;
        });
    }

    /// Takes the next bytes of T, which may start and end inside a row.
    fn absorb<S: Simd>(&mut self, s: S, mut bytes: &[u8]) {
        kernel!(s, {
            let len = self.row_len;
            while !bytes.is_empty() {
                let has_rows = |count| self.column == 0 && bytes.len() >= count * len;
                let taken = if has_rows(16 * STREAMS) {
                    kernel!(s, self.absorb_streams(s, bytes))
                } else if has_rows(8) {
                    self.absorb_neighbours::<S, 8>(s, bytes)
                } else if has_rows(2) {
                    self.absorb_neighbours::<S, 2>(s, bytes)
                } else {
                    self.absorb_piece(s, &bytes[..bytes.len().min(len - self.column)])
                };
                bytes = &bytes[taken..];
            }
        })
    }

    /// Takes as many rows as divide into equal streams, and returns their length.
    ///
    /// One row of each stream shares each load of e. The processor prefetches them all, so the pass
    /// runs as fast as the key can be read.
    #[inline(always)]
    fn absorb_streams<S: Simd>(&mut self, s: S, rows: &[u8]) -> usize {
        let (len, count) = (self.row_len, rows.len() / (STREAMS * self.row_len));
        for start in (0..count).step_by(64) {
            let mut products = [0u64; STREAMS];
            for i in start..count.min(start + 64) {
                let sums = sums::<S, STREAMS>(s, &rows[i * len..], count * len, &self.right[..len]);
                let bits = parities(s, sums).xor_words();
                for k in 0..STREAMS {
                    products[k] |= (bits >> k & 1) << (i % 64);
                }
            }
            for (k, bits) in products.into_iter().enumerate() {
                self.add(self.row + k * count + start, bits);
            }
        }
        self.row += STREAMS * count;
        STREAMS * count * len
    }

    /// Takes up to 64 rows, N neighbours at a time, and returns their length. Short streams would
    /// end before prefetching began.
    #[inline(always)]
    fn absorb_neighbours<S: Simd, const N: usize>(&mut self, s: S, rows: &[u8]) -> usize {
        let len = self.row_len;
        let mut count = (rows.len() / len).min(64);
        if count % N <= N / 2 {
            count -= count % N;
        }
        let mut products = 0;
        for start in (0..count).step_by(N) {
            // A last group that is over half full overlaps the one before, and repeats its bits.
            let start = start.min(count - N);
            let sums = sums::<S, N>(s, &rows[start * len..], len, &self.right[..len]);
            products |= parities(s, sums).xor_words() << start;
        }
        self.add(self.row, products);
        self.row += count;
        count * len
    }

    /// Takes a row, or a part of one, and returns its length.
    #[inline(always)]
    fn absorb_piece<S: Simd>(&mut self, s: S, piece: &[u8]) -> usize {
        let e = &self.right[self.column..][..piece.len()];
        let sum = if piece.len() >= S::BYTES {
            sums::<S, 1>(s, piece, 0, e)[0].xor_words()
        } else {
            piece.iter().zip(e).fold(0, |sum, (byte, e)| sum ^ byte & e).into()
        };
        self.syndrome[self.row / 64] ^= u64::from(sum.count_ones() & 1) << (self.row % 64);
        self.column += piece.len();
        if self.column == self.row_len {
            (self.row, self.column) = (self.row + 1, 0);
        }
        piece.len()
    }

    /// Adds 64 bits to the syndrome, from bit `row` on.
    #[inline(always)]
    fn add(&mut self, row: usize, bits: u64) {
        self.syndrome[row / 64] ^= bits << (row % 64);
        self.syndrome[row / 64 + 1] ^= bits >> 1 >> (63 - row % 64);
    }

    fn finish(&self, syndrome: &mut [u8]) {
        syndrome
            .copy_from_slice(&self.syndrome.map(u64::to_le_bytes).as_flattened()[..syndrome.len()]);
    }
}

/// For each of N rows that start `stride` apart, a register whose parity is its product with `e`,
/// which is at least a register long.
#[inline(always)]
fn sums<S: Simd, const N: usize>(s: S, rows: &[u8], stride: usize, e: &[u8]) -> [S::Reg; N] {
    // A row's first register overlaps the next one, so it meets e only in the remainder.
    let head = (e.len() - 1) % S::BYTES + 1;
    let first = s.load(e) & s.load(&const { ones_then_zeros() }[64 - head..]);
    let lines = Spaced::<N>::new(stride, S::BYTES);
    let (runs, mut sums) = (lines.runs(rows), [s.zero(); N]);
    for k in 0..N {
        sums[k] = s.load(runs[k]) & first;
    }
    for (j, e) in e[head..].chunks_exact(S::BYTES).enumerate() {
        let runs = lines.runs(&rows[head + j * S::BYTES..]);
        for k in 0..N {
            sums[k] ^= s.load(runs[k]) & s.load(e);
        }
    }
    sums
}

const fn ones_then_zeros() -> [u8; 128] {
    let mut bytes = [0; 128];
    *bytes.first_chunk_mut().expect("it fits") = [0xff; 64];
    bytes
}
