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

/// More than the stack that encapsulation uses in an optimised build.
const STACK: usize = 6 * 1024;

/// Writes a ciphertext and its secret, given a checked public key.
pub(crate) fn encapsulate(
    params: &Params,
    backend: Backend,
    public: &[u8],
    random: &mut Random<'_>,
    ciphertext: &mut [u8],
    shared: &mut [u8],
) -> Result<(), Error> {
    wiping_stack::<STACK, _>(|| {
        let size = &params.size;
        let (syndrome, confirmation) = ciphertext.split_at_mut(size.syndrome_len());
        let mut e = [0; _];
        dispatch!(backend, |s| {
            error_vector::sample(s, size, random, &mut e)?;
            let mut encoder = Encoder::new(s, size, &e);
            encoder.absorb(s, public);
            encoder.finish(syndrome);
        });

        let e = &e[..size.n / 8];
        if params.version.confirmation {
            hash(CONFIRMATION, &[e], confirmation);
        }
        // The ciphertext is the scheme's public output.
        declassify(ciphertext);
        hash(SESSION_KEY, &[e, ciphertext], shared);
        Ok(())
    })
}

/// The syndrome (I | T)·e, built up from the rows of T in order.
struct Encoder {
    row_len: usize,
    rows_done: usize,
    /// The part of e that meets T.
    right: ErrorVector,
    /// The syndrome so far, and a spare word.
    syndrome: [u64; 27],
}

impl Encoder {
    fn new<S: Simd>(s: S, size: &Size, e: &ErrorVector) -> Self {
        let (whole, shift) = (size.rows() / 8, size.rows() % 8);
        let mut encoder =
            Self { row_len: size.row_len(), rows_done: 0, right: [0; _], syndrome: [0; _] };
        for (i, bytes) in e.as_chunks().0.iter().enumerate().take(size.rows().div_ceil(64)) {
            let surplus = (64 * (i + 1)).saturating_sub(size.rows());
            encoder.syndrome[i] = u64::from_le_bytes(*bytes) & u64::MAX >> surplus;
        }
        kernel!(s, {
            let right = &mut encoder.right;
            for ((byte, &low), &high) in right.iter_mut().zip(&e[whole..]).zip(&e[whole + 1..]) {
                *byte = (u16::from_le_bytes([low, high]) >> shift) as u8;
            }
            right[e.len() - 1 - whole] = e[e.len() - 1] >> shift;
        });
        encoder
    }

    /// Takes the next whole rows of T.
    fn absorb<S: Simd>(&mut self, s: S, rows: &[u8]) {
        let (eights, rest) = rows.split_at(rows.len() - rows.len() % (8 * self.row_len));
        self.absorb_by::<S, 8>(s, eights);
        self.absorb_by::<S, 1>(s, rest);
    }

    /// N rows share each load of e. Taking them far apart makes N streams that the processor
    /// prefetches, so the pass runs as fast as the key can be read.
    fn absorb_by<S: Simd, const N: usize>(&mut self, s: S, rows: &[u8]) {
        let (len, count) = (self.row_len, rows.len() / self.row_len / N);
        kernel!(s, {
            // A row's first register overlaps the next one, so it meets e only in the remainder.
            let head = (len - 1) % S::BYTES + 1;
            let is_head = &const { ones_then_zeros() }[64 - head..];
            let first = s.load(&self.right) & s.load(is_head);
            let rest = &self.right[head..len];
            let lines = Spaced::<N>::new(count * len, S::BYTES);
            for start in (0..count).step_by(64) {
                let mut products = [0u64; N];
                for i in start..count.min(start + 64) {
                    let (rows, mut sums) = (&rows[i * len..], [s.zero(); N]);
                    let runs = lines.runs(rows);
                    for k in 0..N {
                        sums[k] = s.load(runs[k]) & first;
                    }
                    for (j, e) in rest.chunks_exact(S::BYTES).enumerate() {
                        let runs = lines.runs(&rows[head + j * S::BYTES..]);
                        for k in 0..N {
                            sums[k] ^= s.load(runs[k]) & s.load(e);
                        }
                    }
                    let bits = parities(s, sums).xor_words();
                    for k in 0..N {
                        products[k] |= (bits >> k & 1) << (i % 64);
                    }
                }
                for (k, bits) in products.into_iter().enumerate() {
                    let row = self.rows_done + k * count + start;
                    self.syndrome[row / 64] ^= bits << (row % 64);
                    self.syndrome[row / 64 + 1] ^= bits >> 1 >> (63 - row % 64);
                }
            }
        });
        self.rows_done += N * count;
    }

    fn finish(&self, syndrome: &mut [u8]) {
        syndrome
            .copy_from_slice(&self.syndrome.map(u64::to_le_bytes).as_flattened()[..syndrome.len()]);
    }
}

const fn ones_then_zeros() -> [u8; 128] {
    let mut bytes = [0; 128];
    *bytes.first_chunk_mut().expect("it fits") = [0xff; 64];
    bytes
}
