//! Rearranging bits across registers.

use core::ops::{BitAnd, BitXorAssign, Deref, DerefMut};

use crate::{Register, Simd};

/// Repeats a block for each `i` below a constant of at most 16: `unroll!(i < N, { … })`.
///
/// An array indexed by `i` then stays in registers, even in a loop too large for the compiler to
/// unroll of its own accord. A larger constant fails to compile:
///
/// ```compile_fail
/// codekem_gf::unroll!(i < 17, { println!("{i}") });
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    ($i:ident < $n:expr, $body:block) => {
        $crate::unroll!(@ $i, $n, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@ $i:ident, $n:expr, $body:block, $($k:literal)*) => {{
        const { assert!($n <= 16, "too many repetitions") };
        $(if const { $k < $n } {
            let $i: usize = $k;
            $body
        })*
    }};
}

/// 512 bits on one cache line: a whole number of registers on every back end.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Line(pub [u64; 8]);

impl Line {
    /// The bits in a line.
    pub const BITS: usize = 512;
    /// The line of zeros.
    pub const ZERO: Self = Self([0; 8]);

    /// The line whose bits `start..end` are set. Both bounds are public, and may exceed 512.
    pub fn ones(start: usize, end: usize) -> Self {
        let below = |bound: usize, word: usize| match bound.saturating_sub(64 * word) {
            64.. => u64::MAX,
            count => (1 << count) - 1,
        };
        Self(core::array::from_fn(|word| below(end, word) & !below(start, word)))
    }

    /// The registers in a line.
    #[inline(always)]
    pub const fn parts<S: Simd>() -> usize {
        8 / S::WORDS
    }

    /// The register numbered `part` in a run of lines, given the line that holds it: `part` counts
    /// modulo [`parts`](Self::parts).
    #[inline(always)]
    pub fn load<S: Simd>(&self, s: S, part: usize) -> S::Reg {
        s.load(&self.0[part % Self::parts::<S>() * S::WORDS..])
    }

    /// Writes the register that [`load`](Self::load) reads.
    #[inline(always)]
    pub fn store<R: Register>(&mut self, part: usize, register: R) {
        register.store(&mut self.0[part.wrapping_mul(size_of::<R>()) % 64 / 8..]);
    }
}

impl BitAnd for Line {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self[i] & other[i]))
    }
}

impl BitXorAssign for Line {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = Self(core::array::from_fn(|i| self[i] ^ other[i]));
    }
}

impl Deref for Line {
    type Target = [u64; 8];

    #[inline(always)]
    fn deref(&self) -> &[u64; 8] {
        &self.0
    }
}

impl DerefMut for Line {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64; 8] {
        &mut self.0
    }
}

/// `INDEX_BIT[k]` has a one at each position whose number has bit k set.
pub const INDEX_BIT: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// Transposes each N×N block of bits, where the registers are rows and N is a power of two up
/// to 16. Any other N fails to compile:
///
/// ```compile_fail
/// use codekem_gf::{Simd, backend::Portable, bits::transpose};
/// transpose(Portable, &mut [Portable.zero(); 3]);
/// ```
#[inline(always)]
pub fn transpose<S: Simd, const N: usize>(s: S, rows: &mut [S::Reg; N]) {
    const { assert!(N.is_power_of_two() && N <= 16, "N is a power of two up to 16") };
    unroll!(k < N.ilog2(), {
        let low = s.splat(!INDEX_BIT[k % 6]);
        for i in 0..N / 2 {
            let upper = insert_zero(i, k as u32);
            let lower = upper + (1 << k);
            let difference = ((rows[upper] >> (1 << k)) ^ rows[lower]) & low;
            rows[lower] ^= difference;
            rows[upper] ^= difference << (1 << k);
        }
    });
}

/// Transposes a 64×64 matrix whose rows are words.
#[inline(always)]
pub fn transpose_words(rows: &mut [u64; 64]) {
    unroll!(k < 6, {
        for block in rows.chunks_exact_mut(2 << k) {
            let (upper, lower) = block.split_at_mut(1 << k);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> (1 << k) ^ *lower) & !INDEX_BIT[k % 6];
                *lower ^= difference;
                *upper ^= difference << (1 << k);
            }
        }
    });
}

/// In each word of the result, bit i is the parity of that word of `rows[i]`, for N a power of two
/// up to 16. The other bits are zero. Any other N fails to compile:
///
/// ```compile_fail
/// use codekem_gf::{Simd, backend::Portable, bits::parities};
/// parities(Portable, [Portable.zero(); 3]);
/// ```
#[inline(always)]
pub fn parities<S: Simd, const N: usize>(s: S, mut rows: [S::Reg; N]) -> S::Reg {
    const { assert!(N.is_power_of_two() && N <= 16, "N is a power of two up to 16") };
    // Folding two rows in half leaves room for both in one register.
    unroll!(k < N.ilog2(), {
        let high = s.splat(INDEX_BIT[k % 6]);
        for i in 0..N >> k >> 1 {
            let (even, odd) = (rows[2 * i], rows[2 * i + 1]);
            rows[i] = high.select(odd ^ (odd << (1 << k)), even ^ (even >> (1 << k)));
        }
    });
    let mut folded = rows[0];
    for k in N.ilog2()..6 {
        folded ^= folded >> (1 << k);
    }
    folded & s.splat((1u64 << N) - 1)
}

/// `i` with a zero inserted as bit `k`: the i-th number that lacks that bit. Panics unless the
/// top bit of `i` is clear and `k` lies below it.
#[inline(always)]
pub const fn insert_zero(i: usize, k: u32) -> usize {
    assert!(i <= usize::MAX / 2 && k < usize::BITS - 1, "there is no room for that zero");
    i + (i >> k << k)
}
