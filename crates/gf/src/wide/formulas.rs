//! The formulas of GF(2^m), written once for single words and for registers of them.
//!
//! An element is three words, of which only the first ⌈m/64⌉ are used. Every loop here has constant
//! bounds, so the compiler unrolls it and drops the unused words.

use core::ops::{BitXor, BitXorAssign, Shl, Shr};

use crate::Register;
use crate::backend::barrier::opaque;

/// A `u64`, or a register.
pub(super) trait Word:
    Copy + BitXor<Output = Self> + BitXorAssign + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    /// The same word, kept in a register of its own kind.
    fn pinned(self) -> Self;
}

impl Word for u64 {
    /// Without this the compiler gathers a reduction's shifts into one vector, at twice the latency.
    #[inline(always)]
    fn pinned(self) -> Self {
        opaque(self)
    }
}

impl<R: Register> Word for R {
    #[inline(always)]
    fn pinned(self) -> Self {
        self
    }
}

/// The exponents between 0 and m in the modulus of degree m, from m = 2: the first irreducible
/// trinomial, or else the first pentanomial.
#[rustfmt::skip]
pub(super) const TAPS: [&[usize]; 255] = [
    /*   2 */ &[1], &[1], &[1], &[2], &[1], &[1],
    /*   8 */ &[4, 3, 1], &[1], &[3], &[2], &[3], &[4, 3, 1],
    /*  14 */ &[5], &[1], &[5, 3, 1], &[3], &[3], &[5, 2, 1],
    /*  20 */ &[3], &[2], &[1], &[5], &[4, 3, 1], &[3],
    /*  26 */ &[4, 3, 1], &[5, 2, 1], &[1], &[2], &[1], &[3],
    /*  32 */ &[7, 3, 2], &[10], &[7], &[2], &[9], &[6, 4, 1],
    /*  38 */ &[6, 5, 1], &[4], &[5, 4, 3], &[3], &[7], &[6, 4, 3],
    /*  44 */ &[5], &[4, 3, 1], &[1], &[5], &[5, 3, 2], &[9],
    /*  50 */ &[4, 3, 2], &[6, 3, 1], &[3], &[6, 2, 1], &[9], &[7],
    /*  56 */ &[7, 4, 2], &[4], &[19], &[7, 4, 2], &[1], &[5, 2, 1],
    /*  62 */ &[29], &[1], &[4, 3, 1], &[18], &[3], &[5, 2, 1],
    /*  68 */ &[9], &[6, 5, 2], &[5, 3, 1], &[6], &[10, 9, 3], &[25],
    /*  74 */ &[35], &[6, 3, 1], &[21], &[6, 5, 2], &[6, 5, 3], &[9],
    /*  80 */ &[9, 4, 2], &[4], &[8, 3, 1], &[7, 4, 2], &[5], &[8, 2, 1],
    /*  86 */ &[21], &[13], &[7, 6, 2], &[38], &[27], &[8, 5, 1],
    /*  92 */ &[21], &[2], &[21], &[11], &[10, 9, 6], &[6],
    /*  98 */ &[11], &[6, 3, 1], &[15], &[7, 6, 1], &[29], &[9],
    /* 104 */ &[4, 3, 1], &[4], &[15], &[9, 7, 4], &[17], &[5, 4, 2],
    /* 110 */ &[33], &[10], &[5, 4, 3], &[9], &[5, 3, 2], &[8, 7, 5],
    /* 116 */ &[4, 2, 1], &[5, 2, 1], &[33], &[8], &[4, 3, 1], &[18],
    /* 122 */ &[6, 2, 1], &[2], &[19], &[7, 6, 5], &[21], &[1],
    /* 128 */ &[7, 2, 1], &[5], &[3], &[8, 3, 2], &[17], &[9, 8, 2],
    /* 134 */ &[57], &[11], &[5, 3, 2], &[21], &[8, 7, 1], &[8, 5, 3],
    /* 140 */ &[15], &[10, 4, 1], &[21], &[5, 3, 2], &[7, 4, 2], &[52],
    /* 146 */ &[71], &[14], &[27], &[10, 9, 7], &[53], &[3],
    /* 152 */ &[6, 3, 2], &[1], &[15], &[62], &[9], &[6, 5, 2],
    /* 158 */ &[8, 6, 5], &[31], &[5, 3, 2], &[18], &[27], &[7, 6, 3],
    /* 164 */ &[10, 8, 7], &[9, 8, 3], &[37], &[6], &[15, 3, 2], &[34],
    /* 170 */ &[11], &[6, 5, 2], &[1], &[8, 5, 2], &[13], &[6],
    /* 176 */ &[11, 3, 2], &[8], &[31], &[4, 2, 1], &[3], &[7, 6, 1],
    /* 182 */ &[81], &[56], &[9, 8, 7], &[24], &[11], &[7, 6, 5],
    /* 188 */ &[6, 5, 2], &[6, 5, 2], &[8, 7, 6], &[9], &[7, 2, 1], &[15],
    /* 194 */ &[87], &[8, 3, 2], &[3], &[9, 4, 2], &[9], &[34],
    /* 200 */ &[5, 3, 2], &[14], &[55], &[8, 7, 1], &[27], &[9, 5, 2],
    /* 206 */ &[10, 9, 5], &[43], &[9, 3, 1], &[6], &[7], &[11, 10, 8],
    /* 212 */ &[105], &[6, 5, 2], &[73], &[23], &[7, 3, 1], &[45],
    /* 218 */ &[11], &[8, 4, 1], &[7], &[8, 6, 2], &[5, 4, 2], &[33],
    /* 224 */ &[9, 8, 3], &[32], &[10, 7, 3], &[10, 9, 4], &[113], &[10, 4, 1],
    /* 230 */ &[8, 7, 6], &[26], &[9, 4, 2], &[74], &[31], &[9, 6, 1],
    /* 236 */ &[5], &[7, 4, 1], &[73], &[36], &[8, 5, 3], &[70],
    /* 242 */ &[95], &[8, 5, 1], &[111], &[6, 4, 1], &[11, 2, 1], &[82],
    /* 248 */ &[15, 14, 10], &[35], &[103], &[7, 4, 2], &[15], &[46],
    /* 254 */ &[7, 2, 1], &[52], &[10, 5, 2],
];

/// Karatsuba's method multiplies the sums of these words. Elements of w words need the first
/// [`term_count`] of them.
pub(super) const TERMS: [(usize, usize); 6] = [(0, 0), (1, 1), (0, 1), (2, 2), (0, 2), (1, 2)];

/// The word products in one product of GF(2^m).
pub(super) const fn term_count(m: usize) -> usize {
    m.div_ceil(64) * (m.div_ceil(64) + 1) / 2
}

/// What an element contributes to term `t`.
#[inline(always)]
pub(super) fn factor<T: Word>(words: &[T; 3], t: usize) -> T {
    let (i, j) = TERMS[t];
    if i == j { words[i] } else { words[i] ^ words[j] }
}

/// The reduced product, from the low and high half of each term.
#[inline(always)]
pub(super) fn from_terms<T: Word, const M: usize>(zero: T, terms: [[T; 2]; 6]) -> [T; 3] {
    const DIAGONAL: [usize; 3] = [0, 1, 3];
    let mut product = [zero; 6];
    for t in 0..const { term_count(M) } {
        let (i, j) = TERMS[t];
        for half in 0..2 {
            product[i + j + half] ^= terms[t][half];
            if i != j {
                product[i + j + half] ^= terms[DIAGONAL[i]][half] ^ terms[DIAGONAL[j]][half];
            }
        }
    }
    reduce::<T, M>(zero, product)
}

/// The remainder of a polynomial of degree at most 2m - 2.
#[inline(always)]
pub(super) fn reduce<T: Word, const M: usize>(zero: T, product: [T; 6]) -> [T; 3] {
    // No tap is above (m + 1)/2, so two folds are enough.
    let once = fold::<T, M>(zero, product, M - 1);
    let [a, b, c, ..] = fold::<T, M>(zero, once, const { TAPS[M - 2][0] - 1 });
    [a, b, c]
}

/// Replaces z^m by the rest of the modulus, in a polynomial of m + `excess` bits.
#[inline(always)]
fn fold<T: Word, const M: usize>(zero: T, input: [T; 6], excess: usize) -> [T; 6] {
    let (whole, rest) = (M / 64, (M % 64) as u32);
    let mut output = [zero; 6];
    for i in 0..whole {
        output[i] ^= input[i];
    }
    if rest != 0 {
        output[whole] = input[whole] << (64 - rest) >> (64 - rest);
    }
    for i in 0..3 {
        if 64 * i >= excess {
            break;
        }
        let bits = (excess - 64 * i).min(64);
        let mut high = input[whole + i] >> rest;
        if rest as usize + bits > 64 {
            high ^= input[whole + i + 1] << (64 - rest);
        }
        output[i] ^= high;
        for &tap in const { TAPS[M - 2] } {
            output[i] ^= (high << tap as u32).pinned();
            if tap + bits > 64 {
                output[i + 1] ^= (high >> (64 - tap as u32)).pinned();
            }
        }
    }
    output
}

/// The product of σ^i(a) for i from 1 to `count`, by Itoh and Tsujii's addition chain.
///
/// `step(x, k, y)` gives σ^k(x)·y, and `first` is σ(a).
#[inline(always)]
pub(super) fn conjugate_product<T: Clone>(
    first: &T,
    count: usize,
    mut step: impl FnMut(&T, usize, &T) -> T,
) -> T {
    let mut product = first.clone();
    // Each bit of the count doubles the number of factors, then perhaps adds one.
    for turn in (0..2 * count.ilog2()).rev() {
        let prefix = count >> (turn / 2);
        let (k, other) = match turn % 2 {
            1 => (prefix / 2, &product),
            _ if prefix % 2 == 1 => (1, first),
            _ => continue,
        };
        product = step(&product, k, other);
    }
    product
}
