//! Carry-less products, and the word moves that go with them.

use super::portable::Pair;

/// What the wide fields need from a register. A word is a binary polynomial of degree below 64.
pub trait Carryless: Sized {
    /// The products of the even-numbered words, then those of the odd-numbered words. Each fills
    /// two words, the low half first.
    fn carryless(self, other: Self) -> [Self; 2];

    /// The low and the high half of the product of the first words.
    fn carryless_first(self, other: Self) -> [u64; 2];

    /// Exchanges each odd-numbered word of `self` with the word before it in `other`. This turns
    /// the result of [`carryless`](Self::carryless) into the low halves and the high halves.
    fn transpose_pairs(self, other: Self) -> [Self; 2];

    /// Moves each word one place up. The last word of `below` becomes the first.
    fn slide_up(self, below: Self) -> Self;
}

/// A carry-less product from integer products, whose operands have three zeros after each bit to
/// absorb the carries.
#[inline]
fn product(a: u64, b: u64) -> [u64; 2] {
    const COMB: u128 = u128::MAX / 15;
    let teeth = |word: u64, i: usize| u128::from(word & (COMB as u64) << i);
    // Sixteen terms would overflow a gap, so the low four bits of `a` go separately. Their
    // products with one comb do not overlap at all.
    let (low, high) = (u128::from(a & 15), a & !15);
    let mut product = 0;
    for k in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= teeth(high, i).wrapping_mul(teeth(b, (4 + k - i) % 4));
        }
        product ^= (sum & COMB << k) ^ low.wrapping_mul(teeth(b, k));
    }
    [product as u64, (product >> 64) as u64]
}

impl Carryless for Pair {
    #[inline(always)]
    fn carryless(self, other: Self) -> [Self; 2] {
        [Self(product(self.0[0], other.0[0])), Self(product(self.0[1], other.0[1]))]
    }

    #[inline(always)]
    fn carryless_first(self, other: Self) -> [u64; 2] {
        product(self.0[0], other.0[0])
    }

    #[inline(always)]
    fn transpose_pairs(self, other: Self) -> [Self; 2] {
        [Self([self.0[0], other.0[0]]), Self([self.0[1], other.0[1]])]
    }

    #[inline(always)]
    fn slide_up(self, below: Self) -> Self {
        Self([below.0[1], self.0[0]])
    }
}

#[cfg(all(target_arch = "x86_64", feature = "avx2"))]
mod avx2 {
    use core::arch::x86_64::*;

    use bytemuck::cast;

    use super::super::avx2::Ymm;
    use super::{Carryless, Pair};

    impl Ymm {
        /// [`Carryless::carryless`] on the low (0) or the high (1) half of the registers.
        #[inline(always)]
        fn half_products(self, other: Self, half: usize) -> [__m128i; 2] {
            let a = cast::<_, [__m128i; 2]>(self.0)[half];
            let b = cast::<_, [__m128i; 2]>(other.0)[half];
            if cfg!(feature = "clmul") {
                proven!([_mm_clmulepi64_si128::<0x00>(a, b), _mm_clmulepi64_si128::<0x11>(a, b)])
            } else {
                let [even, odd] = Pair(cast(a)).carryless(Pair(cast(b)));
                cast([even.0, odd.0])
            }
        }
    }

    impl Carryless for Ymm {
        #[inline(always)]
        fn carryless(self, other: Self) -> [Self; 2] {
            let (low, high) = (self.half_products(other, 0), self.half_products(other, 1));
            proven!([
                Self(_mm256_set_m128i(high[0], low[0])),
                Self(_mm256_set_m128i(high[1], low[1]))
            ])
        }

        #[inline(always)]
        fn carryless_first(self, other: Self) -> [u64; 2] {
            if cfg!(feature = "clmul") {
                return cast(self.half_products(other, 0)[0]);
            }
            let first_pair = |register: Self| Pair(cast::<_, [[u64; 2]; 2]>(register.0)[0]);
            first_pair(self).carryless_first(first_pair(other))
        }

        #[inline(always)]
        fn transpose_pairs(self, other: Self) -> [Self; 2] {
            let (a, b) = (self.0, other.0);
            proven!([Self(_mm256_unpacklo_epi64(a, b)), Self(_mm256_unpackhi_epi64(a, b))])
        }

        #[inline(always)]
        fn slide_up(self, below: Self) -> Self {
            let middle = proven!(_mm256_permute2x128_si256::<0x21>(below.0, self.0));
            Self(proven!(_mm256_alignr_epi8::<8>(self.0, middle)))
        }
    }
}

#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
mod avx512 {
    use core::arch::x86_64::*;

    use super::super::avx512::Zmm;
    use super::Carryless;

    impl Carryless for Zmm {
        #[inline(always)]
        fn carryless(self, other: Self) -> [Self; 2] {
            proven!([
                Self(_mm512_clmulepi64_epi128::<0x00>(self.0, other.0)),
                Self(_mm512_clmulepi64_epi128::<0x11>(self.0, other.0))
            ])
        }

        #[inline(always)]
        fn carryless_first(self, other: Self) -> [u64; 2] {
            let (a, b) = proven!((_mm512_castsi512_si128(self.0), _mm512_castsi512_si128(other.0)));
            bytemuck::cast(proven!(_mm_clmulepi64_si128::<0x00>(a, b)))
        }

        #[inline(always)]
        fn transpose_pairs(self, other: Self) -> [Self; 2] {
            let (a, b) = (self.0, other.0);
            proven!([Self(_mm512_unpacklo_epi64(a, b)), Self(_mm512_unpackhi_epi64(a, b))])
        }

        #[inline(always)]
        fn slide_up(self, below: Self) -> Self {
            Self(proven!(_mm512_alignr_epi64::<7>(self.0, below.0)))
        }
    }
}
