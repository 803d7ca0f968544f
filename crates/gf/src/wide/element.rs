//! Single elements.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, MulAssign};

use super::formulas::{TAPS, conjugate_product, factor, from_terms, reduce, term_count};
use crate::backend::Portable;
use crate::{Mask, Simd, kernel};

/// An element of GF(2^M), for M from 2 to 131, in the basis 1, z, z², ….
///
/// The modulus is the first irreducible trinomial of degree M, or else the first pentanomial: see
/// [`TAPS`](Self::TAPS). `*` uses the portable product. The methods ending in `_on` use a back
/// end's, and are fastest inside a [`kernel!`].
///
/// ```
/// use codekem_gf::wide::Wide;
///
/// let x = Wide::<64>::from(1 << 32);
/// assert_eq!(x * x, Wide::from(0b11011)); // z⁶⁴ = z⁴ + z³ + z + 1
/// assert_eq!(x * x.inverse(), Wide::ONE);
/// ```
///
/// Arithmetic is constant-time. `==` and `Debug` are for public values.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Wide<const M: usize>(pub(super) [u64; 3]);

impl<const M: usize> Wide<M> {
    /// The 64-bit words that an element needs.
    pub const WORDS: usize = {
        assert!(2 <= M && M <= 131, "the degree must be from 2 to 131");
        M.div_ceil(64)
    };
    /// The bytes that an element needs.
    pub const BYTES: usize = M.div_ceil(8);
    /// The exponents of the modulus other than M and 0, largest first.
    pub const TAPS: &'static [usize] = TAPS[M - 2];
    /// The additive identity.
    pub const ZERO: Self = Self([0; 3]);
    /// The multiplicative identity.
    pub const ONE: Self = Self([1, 0, 0]);

    /// The element given by the low M bits of `words`, least significant word first.
    #[inline(always)]
    pub const fn truncate(words: [u64; 3]) -> Self {
        let top = u64::MAX >> (64 * Self::WORDS - M);
        Self(match Self::WORDS {
            1 => [words[0] & top, 0, 0],
            2 => [words[0], words[1] & top, 0],
            _ => [words[0], words[1], words[2] & top],
        })
    }

    /// The element as an integer below 2^M, least significant word first.
    #[inline(always)]
    pub const fn words(self) -> [u64; 3] {
        self.0
    }

    /// The low M bits of a little-endian integer. Bytes that are missing count as zero.
    #[inline(always)]
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        let mut words = [[0; 8]; 3];
        let len = bytes.len().min(Self::BYTES);
        words.as_flattened_mut()[..len].copy_from_slice(&bytes[..len]);
        Self::truncate(words.map(u64::from_le_bytes))
    }

    /// Fills `bytes` with the low bytes of the element. Panics if there are more than 24.
    #[inline(always)]
    pub fn write_le_bytes(self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0.map(u64::to_le_bytes).as_flattened()[..bytes.len()]);
    }

    /// Whether this is zero.
    #[inline(always)]
    pub fn is_zero(self) -> Mask {
        Mask::zero(self.0[..Self::WORDS].iter().fold(0, |any, word| any | word))
    }

    /// This element if the condition holds, and otherwise zero.
    #[inline(always)]
    pub(super) fn masked(self, condition: Mask) -> Self {
        Self::from_words(|i| self.0[i] & condition.word())
    }

    /// The square.
    pub fn square(self) -> Self {
        self.square_on(Portable)
    }

    /// The inverse, or zero for zero.
    pub fn inverse(self) -> Self {
        self.inverse_on(Portable)
    }

    /// The product.
    #[inline(always)]
    pub fn mul_on<S: Simd>(self, s: S, other: Self) -> Self {
        let mut terms = [[0; 2]; 6];
        for t in 0..const { term_count(M) } {
            terms[t] = s.carryless_first(s.splat(factor(&self.0, t)), s.splat(factor(&other.0, t)));
        }
        Self(from_terms::<_, M>(0, terms))
    }

    /// The square.
    #[inline(always)]
    pub fn square_on<S: Simd>(self, s: S) -> Self {
        let mut square = [0; 6];
        for i in 0..Self::WORDS {
            let word = s.splat(self.0[i]);
            [square[2 * i], square[2 * i + 1]] = s.carryless_first(word, word);
        }
        Self(reduce::<_, M>(0, square))
    }

    /// The inverse, or zero for zero: the power 2^M - 2, in M - 1 squarings and about log M
    /// products.
    pub fn inverse_on<S: Simd>(self, s: S) -> Self {
        kernel!(s, {
            conjugate_product(
                &self.square_on(s),
                M - 1,
                #[inline(always)]
                |&(mut x), k, &y| {
                    for _ in 0..k {
                        x = x.square_on(s);
                    }
                    x.mul_on(s, y)
                },
            )
        })
    }

    /// The element whose used words are `word(0)`, `word(1)`, …, which must be in range.
    #[inline(always)]
    pub(super) fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; 3];
        for i in 0..Self::WORDS {
            words[i] = word(i);
        }
        Self(words)
    }
}

/// Keeps the low M bits.
impl<const M: usize> From<u64> for Wide<M> {
    #[inline(always)]
    fn from(bits: u64) -> Self {
        Self::truncate([bits, 0, 0])
    }
}

impl<const M: usize> Add for Wide<M> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_words(|i| self.0[i] ^ other.0[i])
    }
}

impl<const M: usize> Mul for Wide<M> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.mul_on(Portable, other)
    }
}

impl<const M: usize> AddAssign for Wide<M> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const M: usize> MulAssign for Wide<M> {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl<const M: usize> Sum for Wide<M> {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<const M: usize> fmt::Debug for Wide<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let low = u128::from(self.0[1]) << 64 | u128::from(self.0[0]);
        match self.0[2] {
            0 => write!(f, "Wide({low:#x})"),
            top => write!(f, "Wide({top:#x}{low:032x})"),
        }
    }
}
