//! Products of Hankel matrices and vectors of words: the inner loop of the composite field, shared
//! by every size of field.

use core::cmp::Ordering;

use crate::{Register, Simd, kernel};

/// The scratch words that [`add_product`] needs for a vector of `len` words.
pub(super) const fn scratch_len(len: usize) -> usize {
    // Each level takes twice its length, which is at most half that of the last plus a register.
    5 * len
}

/// Adds to each 128-bit `sums[i]` the sum of the carry-less products `matrix[i + j] · vector[j]`,
/// for i and j below `n`. Later sums become meaningless.
///
/// Zeros pad `vector` to a whole number of registers. `matrix` and `sums` are twice as long as
/// that, and `sums` is in the order that `carryless` gives.
#[inline(always)]
pub(super) fn add_product<S: Simd>(
    s: S,
    n: usize,
    sums: &mut [u64],
    matrix: &[u64],
    vector: &[u64],
    scratch: &mut [u64],
) {
    if n % S::WORDS != 1 {
        let len = n.next_multiple_of(S::WORDS);
        return add_blocks(s, &mut sums[..2 * len], matrix, &vector[..len], scratch);
    }
    // One more row and column cost less on their own than as a register of the recursion.
    let last = n - 1;
    add_blocks(s, &mut sums[..2 * last], matrix, &vector[..last], scratch);
    let mut row = s.zero();
    for i in (0..n).step_by(S::WORDS) {
        let edge = s.load(&matrix[last + i..]);
        let [even, odd] = s.carryless(edge, s.load(&vector[i..]));
        row ^= even ^ odd;
        if i < last {
            for (parity, product) in
                s.carryless(edge, s.splat(vector[last])).into_iter().enumerate()
            {
                let sums = &mut sums[2 * i + parity * S::WORDS..];
                (s.load(sums) ^ product).store(sums);
            }
        }
    }
    let halves = row.transpose_pairs(s.zero());
    sums[2 * last] ^= halves[0].xor_words();
    sums[2 * last + 1] ^= halves[1].xor_words();
}

/// [`add_product`] for a whole number of registers.
fn add_blocks<S: Simd>(
    s: S,
    sums: &mut [u64],
    matrix: &[u64],
    vector: &[u64],
    scratch: &mut [u64],
) {
    kernel!(s, {
        let len = vector.len();
        match len / S::WORDS {
            1 => return add_small::<S, 1>(s, sums, matrix, vector),
            2 => return add_small::<S, 2>(s, sums, matrix, vector),
            3 => return add_small::<S, 3>(s, sums, matrix, vector),
            _ => {}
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
        add_blocks(s, top, &matrix[half..], both, scratch);
        add(s, bottom, top);
        add_blocks(s, top, blocks, u, scratch);
        add_blocks(s, bottom, &blocks[half..], v, scratch);
    })
}

/// [`add_blocks`] for `K` registers, with two more levels of Karatsuba's method that stay in
/// registers: K(K + 1)/2 blocks instead of K², and 3 products for each 2 by 2 square in a block.
#[inline(always)]
fn add_small<S: Simd, const K: usize>(s: S, sums: &mut [u64], matrix: &[u64], vector: &[u64]) {
    let (sums, matrix) = (&mut sums[..2 * K * S::WORDS], &matrix[..2 * K * S::WORDS]);
    let odd_words = s.load(&[0, !0, 0, !0, 0, !0, 0, !0u64]);
    let plus = |a: [S::Reg; 2], b: [S::Reg; 2]| [a[0] ^ b[0], a[1] ^ b[1]];
    // For each block of rows: the even rows' sums, the odd rows', and the part that they share.
    let mut rows = [[s.zero(); 3]; K];
    for j in (0..S::WORDS).step_by(2) {
        // The square [a b; b c] times (u, v) takes (a + b)u and (b + c)v, then b(u + v).
        let (mut blocks, mut parts) = ([[s.zero(); 2]; 5], [[s.zero(); 2]; K]);
        for k in 0..2 * K - 1 {
            let columns = &matrix[k * S::WORDS + j..];
            blocks[k] = [s.load(columns) ^ s.load(&columns[1..]), s.load(&columns[1..])];
        }
        for k in 0..K {
            let (u, v) = (s.splat(vector[k * S::WORDS + j]), s.splat(vector[k * S::WORDS + j + 1]));
            parts[k] = [odd_words.select(v, u), u ^ v];
        }
        for a in 0..K {
            let mut row_sum = blocks[a];
            for b in 1..K {
                row_sum = plus(row_sum, blocks[a + b]);
            }
            for b in 0..K {
                let (block, part) = match a.cmp(&b) {
                    Ordering::Equal => (row_sum, parts[a]),
                    Ordering::Less => (blocks[a + b], plus(parts[a], parts[b])),
                    Ordering::Greater => continue,
                };
                let [even, odd] = s.carryless(block[0], part[0]);
                let products = [even, odd, s.carryless(block[1], part[1])[0]];
                for t in 0..3 {
                    rows[a][t] ^= products[t];
                    if a != b {
                        rows[b][t] ^= products[t];
                    }
                }
            }
        }
    }
    for k in 0..K {
        for parity in 0..2 {
            let sums = &mut sums[(2 * k + parity) * S::WORDS..];
            (s.load(sums) ^ rows[k][parity] ^ rows[k][2]).store(sums);
        }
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
