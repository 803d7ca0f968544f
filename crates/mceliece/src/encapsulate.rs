//! Encapsulation: one pass over the public key, with no allocation.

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
            encode(s, size, public, &e, syndrome);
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

/// Writes the syndrome (I | T)·e.
fn encode<S: Simd>(s: S, size: &Size, matrix: &[u8], e: &ErrorVector, syndrome: &mut [u8]) {
    kernel!(s, {
        let (rows, len) = (size.rows(), size.row_len());
        // The part of e that meets T.
        let mut right = [0u8; size_of::<ErrorVector>()];
        let (from, shift) = (&e[rows / 8..], rows % 8);
        for ((byte, &low), &high) in right.iter_mut().zip(from).zip(from[1..].iter()) {
            *byte = (u16::from_le_bytes([low, high]) >> shift) as u8;
        }
        right[from.len() - 1] = from[from.len() - 1] >> shift;

        // A row's last register overlaps the one before, so it meets e only in the remainder.
        let body = (len - 1) / S::BYTES * S::BYTES;
        let mut last = [0u8; 64];
        last[S::BYTES - (len - body)..S::BYTES].copy_from_slice(&right[body..len]);
        let last = s.load(&last);

        for ((byte, block), &left) in syndrome.iter_mut().zip(matrix.chunks(8 * len)).zip(e) {
            // A short last block repeats its last row, and the surplus bits are cleared below.
            let rows: [&[u8]; 8] =
                core::array::from_fn(|i| &block[(i * len).min(block.len() - len)..][..len]);
            let mut sums = [s.zero(); 8];
            for at in (0..body).step_by(S::BYTES) {
                let e = s.load(&right[at..]);
                for i in 0..8 {
                    sums[i] ^= s.load(&rows[i][at..]) & e;
                }
            }
            for i in 0..8 {
                sums[i] ^= s.load(&rows[i][len - S::BYTES..]) & last;
            }
            *byte = left ^ parities(s, sums).xor_words() as u8;
        }
        syndrome[(rows - 1) / 8] &= u8::MAX >> (rows.wrapping_neg() % 8);
    })
}
