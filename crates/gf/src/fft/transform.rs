//! The half of the FFT that works on values: the leaves and the butterflies.

use super::plan::Fft;
use crate::bits::Line;
use crate::scratch::scratch;
use crate::sliced::{Planes, Sliced};
use crate::{Gf, Register, Simd, kernel, unroll};

impl<const P: u32> Fft<P> {
    /// Writes the value at every field element of a polynomial, given constant term first.
    ///
    /// Panics unless there are [`LEN`](Self::LEN) vectors of values. In a field of fewer than 512
    /// elements, the lanes past the last element are meaningless.
    pub fn evaluate<S: Simd>(&self, s: S, polynomial: &[Gf<P>], values: &mut [Sliced<P>]) {
        assert_eq!(values.len(), Self::LEN, "one lane is needed for each field element");
        let shape = Shape::new::<P>(polynomial.len());
        scratch::<_, 256, _>(polynomial.len(), Gf::ZERO, |leaves| {
            leaves.copy_from_slice(polynomial);
            self.split(s, leaves, shape.levels);
            self.evaluate_leaves(s, shape, leaves, values);
        });
        for layer in shape.layers() {
            self.butterflies::<S, false>(s, layer, values);
        }
    }

    /// The transpose of [`evaluate`](Self::evaluate): sets `sums[j]` to Σ weight(x)·x^j over every
    /// field element x. These are the syndromes of a Reed-Solomon, BCH or Goppa code.
    ///
    /// It overwrites the weights, and panics unless there are [`LEN`](Self::LEN) vectors of them.
    /// In a field of fewer than 512 elements, the lanes past the last element are ignored.
    pub fn power_sums<S: Simd>(&self, s: S, weights: &mut [Sliced<P>], sums: &mut [Gf<P>]) {
        assert_eq!(weights.len(), Self::LEN, "one lane is needed for each field element");
        if Gf::<P>::ORDER < Line::BITS {
            kernel!(s, weights[0].retain(s, &Line::ones(0, Gf::<P>::ORDER)));
        }
        let shape = Shape::new::<P>(sums.len());
        for layer in shape.layers().rev() {
            self.butterflies::<S, true>(s, layer, weights);
        }
        self.sum_leaves(s, shape, weights, sums);
        self.split_transposed(s, sums, shape.levels);
    }

    /// Evaluates each leaf polynomial on the 64 lanes of its word.
    fn evaluate_leaves<S: Simd>(
        &self,
        s: S,
        shape: Shape,
        leaves: &[Gf<P>],
        values: &mut [Sliced<P>],
    ) {
        kernel!(s, {
            for (v, value) in values.iter_mut().enumerate() {
                let starts = shape.leaf_starts::<S>(v);
                let terms = shape.leaf_terms(starts[0]).max(1);
                for term in (0..terms).rev() {
                    let coefficient = |start: usize| leaves.get(start + (term << shape.levels));
                    let words = Line(starts.map(|i| coefficient(i).map_or(0, |c| c.bits().into())));
                    let leading = term + 1 == terms;
                    if !leading {
                        value.mul_first(s, &self.leaf_points, Gf::<P>::ORDER);
                    }
                    for part in 0..Line::parts::<S>() {
                        let term = Planes::broadcast(s, words.load(s, part));
                        value.store(part, if leading { term } else { term + value.load(s, part) });
                    }
                }
            }
        })
    }

    /// The transpose of [`evaluate_leaves`](Self::evaluate_leaves).
    fn sum_leaves<S: Simd>(
        &self,
        s: S,
        shape: Shape,
        weights: &mut [Sliced<P>],
        sums: &mut [Gf<P>],
    ) {
        sums.fill(Gf::ZERO);
        kernel!(s, {
            for (v, weight) in weights.iter_mut().enumerate() {
                let starts = shape.leaf_starts::<S>(v);
                for term in 0..shape.leaf_terms(starts[0]) {
                    if term > 0 {
                        weight.mul_first(s, &self.leaf_points, Gf::<P>::ORDER);
                    }
                    let mut words = Line::ZERO;
                    for part in 0..Line::parts::<S>() {
                        words.store(part, weight.load(s, part).word_sums());
                    }
                    for (start, word) in starts.into_iter().zip(words.0) {
                        if let Some(sum) = sums.get_mut(start + (term << shape.levels)) {
                            *sum += Gf::truncate(word as u16);
                        }
                    }
                }
            }
        })
    }

    /// Joins the words whose numbers differ in bit `layer`.
    ///
    /// Words that would share a register are kept apart by rotating the low bits of their numbers.
    /// The leaves start out rotated, and each such layer unzips its results for the next, until the
    /// order is natural again. All but the product goes plane by plane, which leaves it the registers.
    fn butterflies<S: Simd, const TRANSPOSED: bool>(
        &self,
        s: S,
        layer: usize,
        values: &mut [Sliced<P>],
    ) {
        kernel!(s, {
            let (parts, lane_bits) = (Line::parts::<S>(), S::WORDS.ilog2() as usize);
            let (rotate, distance) = (layer < lane_bits, 1 << layer.saturating_sub(lane_bits));
            for offset in 0..distance {
                let mut twiddle = self.twiddles(s, layer, offset);
                for _ in layer..lane_bits {
                    twiddle = Planes::from_fn(s, |k| twiddle.planes[k].zip(twiddle.planes[k]).0);
                }
                for i in (offset..Self::LEN * parts).step_by(2 * distance) {
                    let j = i + distance;
                    let mut pair = Pair { s, values: &mut values[..Self::LEN], i, j };
                    if TRANSPOSED {
                        if rotate {
                            pair.update(|_, a, b| a.zip(b));
                        }
                        pair.update(|_, a, b| (a ^ b, b));
                        let product = pair.times(i, twiddle);
                        pair.update(|k, a, b| (a, b ^ product.planes[k]));
                    } else {
                        let product = pair.times(j, twiddle).planes;
                        if rotate {
                            pair.update(|k, a, b| (a ^ product[k]).unzip(a ^ product[k] ^ b));
                        } else {
                            pair.update(|k, a, b| (a ^ product[k], a ^ product[k] ^ b));
                        }
                    }
                }
            }
        })
    }
}

/// The registers numbered `i` and `j`, counting through all the vectors.
struct Pair<'a, S: Simd, const P: u32> {
    s: S,
    values: &'a mut [Sliced<P>],
    i: usize,
    j: usize,
}

impl<S: Simd, const P: u32> Pair<'_, S, P> {
    #[inline(always)]
    fn vector(register: usize) -> usize {
        register / Line::parts::<S>() % Fft::<P>::LEN
    }

    #[inline(always)]
    fn times(&self, register: usize, factor: Planes<S, P>) -> Planes<S, P> {
        factor.times(&self.values[Self::vector(register)], register)
    }

    /// Replaces each plane k of the two registers by `f(k, …)`.
    #[inline(always)]
    fn update(&mut self, f: impl Fn(usize, S::Reg, S::Reg) -> (S::Reg, S::Reg)) {
        let (s, i, j) = (self.s, self.i, self.j);
        let (u, v) = (Self::vector(i), Self::vector(j));
        unroll!(k < Gf::<P>::DEGREE, {
            let (a, b) = (self.values[u].planes[k].load(s, i), self.values[v].planes[k].load(s, j));
            let (a, b) = f(k, a, b);
            self.values[u].planes[k].store(i, a);
            self.values[v].planes[k].store(j, b);
        });
    }
}

/// How far the recursion goes for a polynomial of `len` coefficients.
///
/// After `levels` splits, leaf i has coefficients i, i + 2^levels, …, and belongs to the words
/// whose top bits are i reversed. A short polynomial runs out early, and skips the first layers.
#[derive(Clone, Copy)]
struct Shape {
    len: usize,
    levels: usize,
    first_layer: usize,
}

impl Shape {
    fn new<const P: u32>(len: usize) -> Self {
        let levels = Fft::<P>::LEVELS.min(len.next_power_of_two().ilog2() as usize);
        Self { len, levels, first_layer: Fft::<P>::LEVELS - levels }
    }

    fn layers(self) -> core::ops::Range<usize> {
        self.first_layer..self.first_layer + self.levels
    }

    /// The leaf of each word in vector `v`, rotated for the first layer. The first is the lowest.
    #[inline(always)]
    fn leaf_starts<S: Simd>(self, v: usize) -> [usize; 8] {
        let width = S::WORDS.ilog2() as usize + 1;
        let (low, turn) = ((1 << width) - 1, width.min(self.first_layer + 1));
        let leaf = |place: usize| {
            let word = place & !low | place << turn & low | (place & low) >> (width - turn);
            ((word >> self.first_layer) as u32).reverse_bits() >> 1 >> (31 - self.levels)
        };
        let first = leaf(8 * v);
        core::array::from_fn(|word| (first | leaf(word)) as usize)
    }

    #[inline(always)]
    fn leaf_terms(self, start: usize) -> usize {
        (self.len + (1 << self.levels) - 1 - start) >> self.levels
    }
}
