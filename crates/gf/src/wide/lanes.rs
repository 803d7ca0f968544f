//! Elements side by side in registers. Everything here is inlined into the caller's kernel.

use core::ops::{Add, AddAssign, Mul};

use super::Wide;
use super::formulas::{factor, from_terms, reduce, term_count};
use crate::{Mask, Register, Simd};

/// `S::WORDS` elements of GF(2^M): register i holds word i of each. Use it inside a
/// [`kernel!`](crate::kernel).
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd, const M: usize> {
    s: S,
    words: [S::Reg; 3],
}

/// Builds [`Lanes`] from an expression for each word that the field uses.
macro_rules! wordwise {
    ($s:expr, |$i:ident| $word:expr) => {{
        let mut words = [$s.zero(); 3];
        for $i in 0..Wide::<M>::WORDS {
            words[$i] = $word;
        }
        Lanes { s: $s, words }
    }};
}

impl<S: Simd, const M: usize> Lanes<S, M> {
    /// Zero in every lane.
    #[inline(always)]
    pub fn zero(s: S) -> Self {
        Self { s, words: [s.zero(); 3] }
    }

    /// `element` in every lane.
    #[inline(always)]
    pub fn splat(s: S, element: Wide<M>) -> Self {
        wordwise!(s, |i| s.splat(element.0[i]))
    }

    /// Reads word i of the elements from `planes[i * stride..]`. No bit from M up may be set.
    #[inline(always)]
    pub(super) fn load(s: S, planes: &[u64], stride: usize) -> Self {
        wordwise!(s, |i| s.load(&planes[i * stride..]))
    }

    /// The inverse of [`load`](Self::load).
    #[inline(always)]
    pub(super) fn store(self, planes: &mut [u64], stride: usize) {
        for i in 0..Wide::<M>::WORDS {
            self.words[i].store(&mut planes[i * stride..]);
        }
    }

    /// The element in lane 0.
    #[inline(always)]
    pub fn first(self) -> Wide<M> {
        Wide([self.words[0].first(), self.words[1].first(), self.words[2].first()])
    }

    /// The sum of all lanes, in every lane.
    #[inline(always)]
    pub fn total(mut self) -> Self {
        for distance in [8, 4, 2] {
            if distance < 2 * S::WORDS {
                self += wordwise!(self.s, |i| self.words[i].exchange(distance));
            }
        }
        self
    }

    /// Moves each element one lane up. The last element of `below` becomes the first.
    #[inline(always)]
    pub fn slide_up(self, below: Self) -> Self {
        wordwise!(self.s, |i| self.words[i].slide_up(below.words[i]))
    }

    /// A word of ones in each lane that holds zero, and of zeros elsewhere.
    #[inline(always)]
    pub fn is_zero(self) -> S::Reg {
        (self.words[0] | self.words[1] | self.words[2]).equal::<u64>(self.s.zero())
    }

    /// Keeps the lanes where `mask` has a word of ones, and clears those where it has zeros.
    #[inline(always)]
    pub(super) fn masked(self, mask: S::Reg) -> Self {
        wordwise!(self.s, |i| self.words[i] & mask)
    }

    /// `yes` if the condition holds, and otherwise `no`.
    #[inline(always)]
    pub fn select(condition: Mask, yes: Self, no: Self) -> Self {
        no + (yes + no).masked(no.s.splat(condition.word()))
    }

    /// The square of each lane.
    #[inline(always)]
    pub fn square(self) -> Self {
        let mut square = [self.s.zero(); 6];
        for i in 0..Wide::<M>::WORDS {
            let [even, odd] = self.s.carryless(self.words[i], self.words[i]);
            [square[2 * i], square[2 * i + 1]] = even.transpose_pairs(odd);
        }
        Self { s: self.s, words: reduce::<_, M>(self.s.zero(), square) }
    }
}

impl<S: Simd, const M: usize> Add for Lanes<S, M> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        wordwise!(self.s, |i| self.words[i] ^ other.words[i])
    }
}

impl<S: Simd, const M: usize> AddAssign for Lanes<S, M> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd, const M: usize> Mul for Lanes<S, M> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let mut product = Products::zero(self.s);
        product.add_product(self, other);
        product.reduce()
    }
}

/// A sum of products in each lane. Adding one costs 1, 3 or 6 word products, for elements of 1, 2
/// or 3 words; everything else waits for [`reduce`](Self::reduce).
#[derive(Clone, Copy)]
pub struct Products<S: Simd, const M: usize> {
    s: S,
    /// Each Karatsuba term, for the even and for the odd lanes.
    pub(super) terms: [[S::Reg; 2]; 6],
}

impl<S: Simd, const M: usize> Products<S, M> {
    /// The empty sum.
    #[inline(always)]
    pub fn zero(s: S) -> Self {
        Self { s, terms: [[s.zero(); 2]; 6] }
    }

    /// Adds `a * b`.
    #[inline(always)]
    pub fn add_product(&mut self, a: Lanes<S, M>, b: Lanes<S, M>) {
        for t in 0..const { term_count(M) } {
            let [even, odd] = self.s.carryless(factor(&a.words, t), factor(&b.words, t));
            self.terms[t][0] ^= even;
            self.terms[t][1] ^= odd;
        }
    }

    /// The sums, as elements.
    #[inline(always)]
    pub fn reduce(mut self) -> Lanes<S, M> {
        for t in 0..const { term_count(M) } {
            self.terms[t] = self.terms[t][0].transpose_pairs(self.terms[t][1]);
        }
        Lanes { s: self.s, words: from_terms::<_, M>(self.s.zero(), self.terms) }
    }
}
