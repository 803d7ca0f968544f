//! The composite field GF(2^m)\[X\]/P, for a binary polynomial P.
//!
//! Expand b/P as a series in 1/X. The fractional part of a·(b/P) is (ab mod P)/P, and its first n
//! terms are a Hankel matrix of the series times the coefficients of a. So a product costs one
//! n by n matrix product and n reductions, and the double-length polynomial is never formed.

use core::fmt;

use super::formulas::{TAPS, TERMS, conjugate_product, term_count};
use super::hankel::{self, set_sum};
use super::vector::BLOCK;
use super::{Lanes, Products, Vector, Wide};
use crate::{Buffer, Register, Simd, kernel};

/// The extension of GF(2^M) of degree n, as GF(2^M)\[X\]/P.
///
/// Its elements are [`Vector`]s of n coefficients, constant term first; methods panic on any other
/// length. P is the first irreducible binary trinomial of degree n, or else the first pentanomial.
///
/// ```
/// use codekem_gf::Portable;
/// use codekem_gf::wide::{Extension, Vector, Wide};
///
/// let field = Extension::<79>::new(47)?;
/// assert_eq!(field.taps(), [5]); // P = X⁴⁷ + X⁵ + 1
/// let a = Vector::from_fn(47, |i| Wide::from(i as u64));
/// let one = field.mul(Portable, &a, &field.inverse(Portable, &a));
/// assert_eq!([one.get(0), one.get(1)], [Wide::ONE, Wide::ZERO]);
/// # Ok::<(), codekem_gf::wide::BadDegree>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extension<const M: usize>(Modulus);

impl<const M: usize> Extension<M> {
    /// The extension of degree `n`, from 16 to 256. P stays irreducible over GF(2^M) only if `n`
    /// and M are coprime.
    pub const fn new(n: usize) -> Result<Self, BadDegree> {
        let (mut a, mut b) = (n, M);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        if n < 2 * BLOCK || n >= TAPS.len() + 2 || a != 1 {
            return Err(BadDegree { m: M, n });
        }
        Ok(Self(Modulus { n, taps: TAPS[n - 2] }))
    }

    /// n, the degree of P.
    pub const fn degree(&self) -> usize {
        self.0.n
    }

    /// The exponents of P other than n and 0, largest first.
    pub const fn taps(&self) -> &'static [usize] {
        self.0.taps
    }

    /// The product.
    pub fn mul<S: Simd>(&self, s: S, a: &Vector<M>, b: &Vector<M>) -> Vector<M> {
        self.mul_in(s, &mut self.workspace(), a, b)
    }

    /// The automorphism that fixes GF(2^M) and squares X, applied `times` times. It generates the
    /// Galois group.
    pub fn frobenius(&self, a: &Vector<M>, times: usize) -> Vector<M> {
        self.check(a);
        let mut image = a.clone();
        self.0.frobenius(&mut image.planes, times % self.0.n);
        image
    }

    /// The inverse, or zero for zero, in about log n products: the product of the other conjugates
    /// of `a`, divided by its norm.
    pub fn inverse<S: Simd>(&self, s: S, a: &Vector<M>) -> Vector<M> {
        let space = &mut self.workspace();
        let mut others = conjugate_product(&self.frobenius(a, 1), self.0.n - 1, |x, k, y| {
            let product = self.mul_in(s, space, &self.frobenius(x, k), y);
            space.fill(0);
            product
        });
        // The norm lies in GF(2^M), so the first row of the Hankel matrix gives all of it.
        let Parts { series, reversed, .. } =
            self.0.prepare(s, Wide::<M>::WORDS, space, &a.planes, &others.planes);
        let len = self.0.padded();
        let norm = kernel!(s, {
            let mut sum = Products::<S, M>::zero(s);
            for i in (0..len).step_by(S::WORDS) {
                let entries = Lanes::load(s, &series[i..], self.0.series_len());
                sum.add_product(entries, Lanes::load(s, &reversed[i..], len));
            }
            sum.reduce().total().first()
        });
        others.scale(s, norm.inverse_on(s));
        others
    }

    fn check(&self, a: &Vector<M>) {
        assert_eq!(a.len(), self.0.n, "the length is not the degree of the extension");
    }

    fn workspace(&self) -> Buffer<u64> {
        Buffer::zeroed(self.0.part_lens(Wide::<M>::WORDS).iter().sum())
    }

    fn mul_in<S: Simd>(&self, s: S, space: &mut [u64], a: &Vector<M>, b: &Vector<M>) -> Vector<M> {
        self.check(a);
        self.check(b);
        let mut product = Vector::zeroed(self.0.n);
        let terms = self.0.prepare(s, Wide::<M>::WORDS, space, &a.planes, &b.planes).terms(s);
        let len = self.0.padded();
        kernel!(s, {
            for i in (0..self.0.n).step_by(S::WORDS) {
                let mut sum = Products::zero(s);
                for t in 0..const { term_count(M) } {
                    let term = &terms[2 * (t * len + i)..];
                    sum.terms[t] = [s.load(term), s.load(&term[S::WORDS..])];
                }
                product.store_whole(i, sum.reduce());
            }
        });
        self.0.clear_denominator(&mut product.planes);
        product
    }
}

/// P, and the steps that act on each word of the coefficients alike. No tap is above n/2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Modulus {
    n: usize,
    taps: &'static [usize],
}

/// A product's workspace.
struct Parts<'a> {
    modulus: Modulus,
    /// For each word, the quotient of b·X^(2n - 1) by P, then zeros.
    series: &'a mut [u64],
    /// For each word, the coefficients of a from the top down, then zeros.
    reversed: &'a mut [u64],
    /// For each Karatsuba term, the unreduced product.
    sums: &'a mut [u64],
    scratch: &'a mut [u64],
}

impl Modulus {
    fn padded(self) -> usize {
        self.n.next_multiple_of(BLOCK)
    }

    fn series_len(self) -> usize {
        2 * self.padded() + (self.taps[0] + BLOCK).next_multiple_of(BLOCK)
    }

    fn part_lens(self, words: usize) -> [usize; 4] {
        let len = self.padded();
        let sums = 2 * len * term_count(64 * words);
        [words * self.series_len(), words * len, sums, 3 * len + hankel::scratch_len(len)]
    }

    /// Lays out the matrix and the vector for a·b, in a blank `space`.
    fn prepare<'a, S: Simd>(
        self,
        s: S,
        words: usize,
        space: &'a mut [u64],
        a: &[u64],
        b: &[u64],
    ) -> Parts<'a> {
        let [series, reversed, sums, scratch] = {
            let mut rest = space;
            self.part_lens(words).map(|len| rest.split_off_mut(..len).expect("the parts fit"))
        };
        let (n, len, series_len) = (self.n, self.padded(), self.series_len());
        kernel!(s, {
            for w in 0..words {
                let series = &mut series[w * series_len..][..series_len];
                series[n - 1..][..n].copy_from_slice(&b[w * len..][..n]);
                for (to, from) in reversed[w * len..].iter_mut().zip(a[w * len..][..n].iter().rev())
                {
                    *to = *from;
                }
            }
            // Long division. Each term depends on terms at least a register above it.
            for i in (0..n - 1 + self.taps[0]).step_by(S::WORDS).rev() {
                for w in 0..words {
                    let series = &mut series[w * series_len + i..];
                    let mut terms = s.load(series) ^ s.load(&series[n..]);
                    for tap in self.taps {
                        terms ^= s.load(&series[n - tap..]);
                    }
                    terms.store(series);
                }
            }
        });
        Parts { modulus: self, series, reversed, sums, scratch }
    }

    /// Turns the first n terms of c/P into c, and clears the padding.
    fn clear_denominator(self, planes: &mut [u64]) {
        for plane in planes.chunks_exact_mut(self.padded()) {
            plane[self.n..].fill(0);
            for &tap in self.taps {
                for i in 0..tap {
                    plane[i] ^= plane[i + self.n - tap];
                }
            }
        }
    }

    /// Substitutes X² for X repeatedly, in two planes at a time.
    fn frobenius(self, planes: &mut [u64], times: usize) {
        type Pair = [u64; 2];
        let add = |sum: &mut Pair, term: Pair| *sum = [sum[0] ^ term[0], sum[1] ^ term[1]];
        let (n, len) = (self.n, self.padded());
        // Terms from `split` up are folded as they are spread, and land below 2·split.
        let split = (n + self.taps[0]).div_ceil(2);
        let mut space = Buffer::<Pair>::zeroed(4 * split);
        let (mut old, mut new) = space.split_at_mut(2 * split);
        for planes in planes.chunks_mut(2 * len) {
            for (w, plane) in planes.chunks_exact(len).enumerate() {
                old.iter_mut().zip(&plane[..n]).for_each(|(pair, &word)| pair[w] = word);
            }
            for _ in 0..times {
                for (couple, &term) in new.as_chunks_mut().0.iter_mut().zip(&*old) {
                    *couple = [term, [0; 2]];
                }
                for tap in self.taps.iter().chain(&[0]) {
                    let couples = new[2 * split - n + tap..].chunks_exact_mut(2);
                    couples.zip(&old[split..n]).for_each(|(sum, &term)| add(&mut sum[0], term));
                }
                let (low, high) = new.split_at_mut(n);
                for tap in self.taps.iter().chain(&[0]) {
                    low[*tap..].iter_mut().zip(&*high).for_each(|(sum, &term)| add(sum, term));
                }
                (old, new) = (new, old);
            }
            for (w, plane) in planes.chunks_exact_mut(len).enumerate() {
                plane[..n].iter_mut().zip(&*old).for_each(|(word, pair)| *word = pair[w]);
            }
        }
    }
}

impl<'a> Parts<'a> {
    /// Multiplies the matrix by the vector, for each Karatsuba term.
    fn terms<S: Simd>(self, s: S) -> &'a [u64] {
        let Self { modulus, series, reversed, sums, scratch } = self;
        let (n, len, series_len) = (modulus.n, modulus.padded(), modulus.series_len());
        let (matrix, scratch) = scratch.split_at_mut(2 * len);
        let (vector, scratch) = scratch.split_at_mut(len);
        kernel!(s, {
            for (sums, (i, j)) in sums.chunks_exact_mut(2 * len).zip(TERMS) {
                let mut factors = (&series[i * series_len..], &reversed[i * len..]);
                if i != j {
                    set_sum(s, matrix, factors.0, &series[j * series_len..]);
                    set_sum(s, vector, factors.1, &reversed[j * len..]);
                    factors = (matrix, vector);
                }
                hankel::add_product(s, n, sums, factors.0, factors.1, scratch);
            }
        });
        sums
    }
}

/// There is no [`Extension`] of this degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadDegree {
    m: usize,
    n: usize,
}

impl fmt::Display for BadDegree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { m, n } = self;
        write!(f, "an extension of GF(2^{m}) needs a degree from 16 to 256 coprime to {m}, not {n}")
    }
}

impl core::error::Error for BadDegree {}
