//! Products of Hankel matrices and vectors of words: the inner loop of the composite field, shared
//! by every size of field.

use crate::backend::Carryless;
use crate::{Register, Simd, kernel};

/// The scratch words that [`add_product`] needs for a vector of `len` words with its padding.
pub(super) const fn scratch_len(len: usize) -> usize {
    // Each level takes twice its length, which is at most half that of the last plus a register.
    5 * len
}

/// Adds to each 128-bit `sums[i]` the sum of the carry-less products `matrix[i + j] · vector[j]`.
///
/// `vector` has `n` words, then zeros up to a whole register. `matrix` and `sums` are twice as long
/// as that, and `sums` is in the order that [`Carryless::carryless`] gives.
pub(super) fn add_product<S: Simd>(
    s: S,
    sums: &mut [u64],
    matrix: &[u64],
    (vector, n): (&[u64], usize),
    scratch: &mut [u64],
) {
    kernel!(s, {
        let len = vector.len();
        if len <= 3 * S::WORDS {
            return schoolbook(s, sums, matrix, &vector[..n]);
        }
        // Karatsuba's method, transposed. With blocks [A B; B C] and halves (u, v), the product is
        // (B(u + v) + (A + B)u, B(u + v) + (B + C)v). Halves are whole registers.
        let half = (len / S::WORDS).div_ceil(2) * S::WORDS;
        let (u, v) = vector.split_at(half);
        let (top, bottom) = sums.split_at_mut(2 * half);
        let (blocks, scratch) = scratch.split_at_mut(2 * len - half);
        let (both, scratch) = scratch.split_at_mut(half);
        set_sum(s, blocks, matrix, &matrix[half..]);
        set_sum(s, &mut both[..v.len()], u, v);
        if v.len() < half {
            s.load(&u[v.len()..]).store(&mut both[v.len()..]);
        }

        // Adding the top to the bottom before and after gives the bottom the same increase.
        add(s, bottom, top);
        add_product(s, top, &matrix[half..], (both, half), scratch);
        add(s, bottom, top);
        add_product(s, top, blocks, (u, half), scratch);
        add_product(s, bottom, &blocks[half..], (v, n - half), scratch);
    })
}

#[inline(always)]
fn schoolbook<S: Simd>(s: S, sums: &mut [u64], matrix: &[u64], vector: &[u64]) {
    for (i, sums) in sums.chunks_exact_mut(2 * S::WORDS).enumerate() {
        let (mut even, mut odd) = (s.load(sums), s.load(&sums[S::WORDS..]));
        let columns = &matrix[i * S::WORDS..][..vector.len() + S::WORDS];
        for (column, &word) in columns.windows(S::WORDS).zip(vector) {
            let products = s.load(column).carryless(s.splat(word));
            even ^= products[0];
            odd ^= products[1];
        }
        even.store(sums);
        odd.store(&mut sums[S::WORDS..]);
    }
}

/// Fills `sum`, a whole number of registers, with `a + b`.
#[inline(always)]
pub(super) fn set_sum<S: Simd>(s: S, sum: &mut [u64], a: &[u64], b: &[u64]) {
    let terms = a.chunks_exact(S::WORDS).zip(b.chunks_exact(S::WORDS));
    for (sum, (a, b)) in sum.chunks_exact_mut(S::WORDS).zip(terms) {
        (s.load(a) ^ s.load(b)).store(sum);
    }
}

#[inline(always)]
fn add<S: Simd>(s: S, sum: &mut [u64], term: &[u64]) {
    for (sum, term) in sum.chunks_exact_mut(S::WORDS).zip(term.chunks_exact(S::WORDS)) {
        (s.load(sum) ^ s.load(term)).store(sum);
    }
}
