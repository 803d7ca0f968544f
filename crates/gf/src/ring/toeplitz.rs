//! Toeplitz matrices times vectors, with a separate problem in each word of the registers.
//!
//! A matrix of size m is its 2m − 1 diagonals t and one spare, and row i of its product with v is
//! Σⱼ t\[m − 1 + i − j\]·v\[j\].
//!
//! The method is Karatsuba's, transposed, which takes a third fewer additions than for polynomials.
//! The blocks \[B A; C B\] times the halves (u, v) are B(u + v) + (A + B)v and B(u + v) + (B + C)u.

use crate::{Simd, kernel};

/// Sums of carry-less products, in the order that the back end gives them.
pub(super) type Row<S> = [<S as Simd>::Reg; 2];

/// The size that is straight-line code, in which the additions run while the multiplier is busy.
const LEAF: usize = 8;

/// The registers of scratch that [`product`] needs for the size m.
pub(super) const fn scratch_len(m: usize) -> usize {
    3 * (m - LEAF)
}

/// Writes the product, for a size that is the leaf's times a power of two.
pub(super) fn product<S: Simd>(
    s: S,
    t: &[S::Reg],
    vector: &[S::Reg],
    rows: &mut [Row<S>],
    scratch: &mut [S::Reg],
) {
    if vector.len() == LEAF {
        return kernel!(s, {
            let rows = rows.first_chunk_mut().expect("there are as many rows");
            product_8(s, part(t, 0), part(vector, 0), rows);
        });
    }
    kernel!(s, {
        let half = vector.len() / 2;
        let ((u, v), (top, bottom)) = (vector.split_at(half), rows.split_at_mut(half));
        let (sums, scratch) = scratch.split_at_mut(3 * half);
        set_sum::<S>(sums, t, &t[half..]);
        product(s, sums, v, top, scratch);
        product(s, &sums[half..], u, bottom, scratch);
        let (both, shared) = sums.split_at_mut(half);
        set_sum::<S>(both, u, v);
        product(s, &t[half..], both, shared.as_chunks_mut().0, scratch);
        add_to_both::<S>(top.as_flattened_mut(), bottom.as_flattened_mut(), shared);
    })
}

#[inline(always)]
fn set_sum<S: Simd>(sum: &mut [S::Reg], a: &[S::Reg], b: &[S::Reg]) {
    let terms = a.as_chunks::<LEAF>().0.iter().zip(b.as_chunks::<LEAF>().0);
    for (sum, (a, b)) in sum.as_chunks_mut::<LEAF>().0.iter_mut().zip(terms) {
        for i in 0..LEAF {
            sum[i] = a[i] ^ b[i];
        }
    }
}

#[inline(always)]
fn add_to_both<S: Simd>(a: &mut [S::Reg], b: &mut [S::Reg], term: &[S::Reg]) {
    let sums = a.as_chunks_mut::<LEAF>().0.iter_mut().zip(b.as_chunks_mut::<LEAF>().0);
    for ((a, b), term) in sums.zip(term.as_chunks::<LEAF>().0) {
        for (i, &term) in term.iter().enumerate() {
            (a[i], b[i]) = (a[i] ^ term, b[i] ^ term);
        }
    }
}

#[inline(always)]
fn product_1<S: Simd>(s: S, t: &[S::Reg; 2], v: &[S::Reg; 1], rows: &mut [Row<S>; 1]) {
    rows[0] = s.carryless(t[0], v[0]);
}

/// [`product`] for sizes that are constants. Unoptimised, inlining would add up all their frames.
macro_rules! halving {
    ($($name:ident: $m:literal from $half:ident;)*) => {$(
        #[cfg_attr(not(opt_level_0), inline(always))]
        fn $name<S: Simd>(s: S, t: &[S::Reg; 2 * $m], vector: &[S::Reg; $m], rows: &mut [Row<S>; $m]) {
            const HALF: usize = $m / 2;
            let (u, v) = (part::<_, HALF>(vector, 0), part(vector, HALF));
            let [mut shared, mut own] = [[[s.zero(); 2]; HALF]; 2];
            $half(s, part(t, HALF), &add(s, u, v), &mut shared);
            $half(s, &add(s, part(t, 0), part(t, HALF)), v, &mut own);
            for i in 0..HALF {
                rows[i] = add(s, &own[i], &shared[i]);
            }
            $half(s, &add(s, part(t, HALF), part(t, 2 * HALF)), u, &mut own);
            for i in 0..HALF {
                rows[HALF + i] = add(s, &own[i], &shared[i]);
            }
        }
    )*};
}

halving! {
    product_2: 2 from product_1;
    product_4: 4 from product_2;
    product_8: 8 from product_4;
}

#[inline(always)]
fn part<T, const N: usize>(whole: &[T], start: usize) -> &[T; N] {
    whole[start..].first_chunk().expect("the part lies within the whole")
}

#[inline(always)]
fn add<S: Simd, const N: usize>(s: S, a: &[S::Reg; N], b: &[S::Reg; N]) -> [S::Reg; N] {
    let mut sum = [s.zero(); N];
    for i in 0..N {
        sum[i] = a[i] ^ b[i];
    }
    sum
}
