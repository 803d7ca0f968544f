//! A binary Goppa code and its decoder.
//!
//! The work is done over the whole field, in the FFT's order. The secret network carries bits
//! between that order and the support's.

#[cfg(feature = "alloc")]
use codekem_gf::Buffer;
use codekem_gf::benes::Benes;
use codekem_gf::bits::Line;
use codekem_gf::fft::Fft;
use codekem_gf::recurrence::berlekamp_massey;
use codekem_gf::sliced::Sliced;
use codekem_gf::{Gf, Mask, Simd, kernel};

use crate::error_vector::ErrorVector;
use crate::goppa::{Polynomial, coefficients};
use crate::params::{MAX_T, Params, Section, Size};

/// Marks the roots of a polynomial among all field elements, given scratch for its values.
pub(crate) type FindRoots<'a, const P: u32, const LINES: usize> =
    &'a dyn Fn(&[Gf<P>], &mut [Sliced<P>; LINES], &mut [Line; LINES]);

/// A secret code over the field whose modulus is `P`, and whose elements fill `LINES` lines.
#[derive(Clone, Copy)]
pub(crate) struct Code<const P: u32, const LINES: usize> {
    /// 1/g(x) for each x in the field.
    weights: [Sliced<P>; LINES],
    /// Takes the field's order to the support's.
    pub network: Benes<LINES>,
    /// The monic Goppa polynomial.
    pub g: Polynomial<P>,
}

impl<const P: u32, const LINES: usize> Code<P, LINES> {
    const FFT: &'static Fft<P> = Fft::BIT_REVERSED;

    /// Room for a code. It is too large to move, so it is prepared in place.
    pub const BLANK: Self =
        Self { weights: [Sliced::ZERO; LINES], network: Benes::STRAIGHT, g: [Gf::ZERO; _] };

    /// Becomes the code of an encoded secret key. Returns whether g has a root, which makes it
    /// useless.
    #[inline(never)]
    pub fn prepare<S: Simd>(&mut self, s: S, params: &Params, key: &[u8]) -> Mask {
        let t = params.size.t;
        self.g = coefficients(params.section(key, Section::Goppa));
        self.g[t] = Gf::ONE;
        self.network.set(s, params.section(key, Section::Network));
        Self::FFT.evaluate(s, &self.g[..=t], &mut self.weights);
        Sliced::invert_all(s, &mut self.weights, &mut [Sliced::ZERO; LINES])
    }

    /// α₀, α₁, …, for the whole field.
    #[cfg(feature = "alloc")]
    pub fn support<S: Simd>(&self, s: S) -> Buffer<Gf<P>> {
        let mut vectors = Buffer::zeroed(LINES);
        Self::FFT.evaluate(s, &[Gf::ZERO, Gf::ONE], &mut vectors);
        for i in 0..Gf::<P>::DEGREE {
            let mut plane = core::array::from_fn(|v| vectors[v].planes[i]);
            self.network.apply(s, &mut plane);
            vectors.iter_mut().zip(plane).for_each(|(vector, line)| vector.planes[i] = line);
        }
        let mut support = Buffer::zeroed(Gf::<P>::ORDER);
        for (vector, elements) in vectors.iter().zip(support.chunks_mut(Line::BITS)) {
            vector.to_elements(s, elements);
        }
        support
    }

    /// Finds the e of weight t that has this syndrome, and tells whether there is one. The roots of
    /// its locator come from the additive FFT, unless another method is given.
    pub fn decode<S: Simd>(
        &self,
        s: S,
        size: &Size,
        find_roots: Option<FindRoots<'_, P, LINES>>,
        syndrome: &[u8],
        e: &mut ErrorVector,
    ) -> Mask {
        let t = size.t;
        kernel!(s, {
            let values = &mut [Sliced::ZERO; LINES];
            let (mut sums, mut locator) = ([Gf::ZERO; 2 * MAX_T], [Gf::ZERO; MAX_T + 1]);
            let (sums, locator) = (&mut sums[..2 * t], &mut locator[..=t]);

            // The public matrix starts with I, so the syndrome followed by zeros is e plus a codeword.
            let word = &mut from_bytes(syndrome, size.rows());
            self.network.apply_inverse(s, word);

            // g and g² define the same code, and g² gives the 2t syndromes that t errors need.
            self.weigh::<S, true>(s, word, values);
            Self::FFT.power_sums(s, values, sums);
            berlekamp_massey(s, sums, locator);
            locator.reverse();

            let errors = &mut [Line::ZERO; LINES];
            if let Some(find_roots) = find_roots {
                find_roots(locator, values, errors);
            } else {
                Self::FFT.evaluate(s, locator, values);
                for (errors, values) in errors.iter_mut().zip(&*values) {
                    *errors = values.zeros(s);
                }
            }
            word.iter_mut().zip(&*errors).for_each(|(word, &errors)| *word ^= errors);

            // Re-encrypt: the errors have the given syndrome just if they leave a codeword.
            self.weigh::<S, false>(s, word, values);
            Self::FFT.power_sums(s, values, &mut sums[..t]);
            let is_codeword =
                Mask::zero(sums[..t].iter().fold(0, |any, sum| any | sum.bits()).into());

            // The locator has at most t roots, so t in the support leave none outside it.
            self.network.apply(s, errors);
            let words = errors.iter().flat_map(|line| line.0);
            e.as_chunks_mut()
                .0
                .iter_mut()
                .zip(words)
                .for_each(|(bytes, word)| *bytes = word.to_le_bytes());
            e[size.n / 8..].fill(0);
            let weight: u32 = e
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| u64::from_ne_bytes(bytes).count_ones())
                .fold(0, u32::wrapping_add);
            is_codeword & Mask::equal(weight.into(), t as u64)
        })
    }

    /// Sets each value to 1/g(x), or its square, where `word` has a one, and to zero elsewhere.
    #[inline(always)]
    fn weigh<S: Simd, const SQUARED: bool>(&self, s: S, word: &[Line], values: &mut [Sliced<P>]) {
        for ((value, weights), bits) in values.iter_mut().zip(self.weights.iter()).zip(word) {
            for part in 0..Line::parts::<S>() {
                let weight = weights.load(s, part) & bits.load(s, part);
                value.store(part, if SQUARED { weight.square() } else { weight });
            }
        }
    }
}

/// The first `count` bits of `bytes`, followed by zeros.
#[inline(always)]
fn from_bytes<const LINES: usize>(bytes: &[u8], count: usize) -> [Line; LINES] {
    let mut bits = [Line::ZERO; LINES];
    for (i, (line, bytes)) in bits.iter_mut().zip(bytes.chunks(64)).enumerate() {
        let mut padded = [[0; 8]; 8];
        padded.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        *line = Line(padded.map(u64::from_le_bytes)) & Line::ones(0, count - i * Line::BITS);
    }
    bits
}
