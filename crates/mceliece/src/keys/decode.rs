//! A binary Goppa code and its decoder.
//!
//! The work is done over the whole field, in the FFT's order. The secret network carries bits
//! between that order and the support's.

use codekem_gf::benes::Benes;
use codekem_gf::bits::Line;
use codekem_gf::recurrence::berlekamp_massey;
use codekem_gf::sliced::Sliced;
use codekem_gf::{Buffer, Gf, Mask, Simd, kernel};
use codekem_rootfind::fft::Fft;
use codekem_rootfind::{ConstantTime, Order};

use crate::error_vector::ErrorVector;
use crate::params::{MAX_N, MAX_T, Size};

/// A bit for each field element, of which only the first [`Code::LEN`] lines are used.
type Bits = [Line; MAX_N / Line::BITS];

pub(super) struct Code<const P: u32> {
    /// The monic Goppa polynomial, constant term first.
    pub g: Buffer<Gf<P>>,
    /// Takes the field's order to the support's.
    pub network: Benes,
    /// 1/g(x) for each x in the field.
    weights: Buffer<Sliced<P>>,
}

impl<const P: u32> Code<P> {
    const FFT: &'static Fft<P> = Fft::BIT_REVERSED;
    const LEN: usize = Fft::<P>::LEN;

    /// The code, and whether g has a root, which makes it useless.
    pub fn new<S: Simd>(s: S, g: Buffer<Gf<P>>, network: Benes) -> (Self, Mask) {
        let mut weights = Buffer::zeroed(Self::LEN);
        Self::FFT.evaluate(s, &g, &mut weights);
        let has_root = Sliced::invert_all(s, &mut weights);
        (Self { g, network, weights }, has_root)
    }

    /// α₀, α₁, …, for the whole field.
    pub fn support<S: Simd>(&self, s: S) -> Buffer<Gf<P>> {
        let mut vectors = Buffer::zeroed(Self::LEN);
        Self::FFT.evaluate(s, &[Gf::ZERO, Gf::ONE], &mut vectors);
        for i in 0..Gf::<P>::DEGREE {
            let mut plane = Buffer::from_fn(Self::LEN, |v| vectors[v].planes[i]);
            self.network.apply(s, &mut plane);
            vectors
                .iter_mut()
                .zip(plane.iter())
                .for_each(|(vector, &line)| vector.planes[i] = line);
        }
        let mut support = Buffer::zeroed(Gf::<P>::ORDER);
        for (vector, elements) in vectors.iter().zip(support.chunks_mut(Line::BITS)) {
            vector.to_elements(s, elements);
        }
        support
    }

    /// Finds the e of weight t that has this syndrome, and tells whether there is one.
    pub fn decode<S: Simd>(
        &self,
        s: S,
        size: &Size,
        method: ConstantTime,
        syndrome: &[u8],
        e: &mut ErrorVector,
    ) -> Mask {
        let t = size.t;
        kernel!(s, {
            let mut values = Buffer::zeroed(Self::LEN);
            let (mut sums, mut locator) = ([Gf::ZERO; 2 * MAX_T], [Gf::ZERO; MAX_T + 1]);
            let (sums, locator) = (&mut sums[..2 * t], &mut locator[..=t]);

            // The public matrix starts with I, so the syndrome followed by zeros is e plus a codeword.
            let mut word = from_bytes(syndrome, size.rows());
            let word = &mut word[..Self::LEN];
            self.network.apply_inverse(s, word);

            // g and g² define the same code, and g² gives the 2t syndromes that t errors need.
            self.weigh::<S, true>(s, word, &mut values);
            Self::FFT.power_sums(s, &mut values, sums);
            berlekamp_massey(s, sums, locator);
            locator.reverse();

            let mut errors: Bits = [Line::ZERO; _];
            let errors = &mut errors[..Self::LEN];
            let mut roots = [[0; 8]; MAX_N / Line::BITS];
            let bitmap = roots[..Self::LEN].as_flattened_mut();
            method.roots(s, Order::BitReversed, locator, &mut values, bitmap);
            for ((errors, word), roots) in errors.iter_mut().zip(&mut *word).zip(&roots) {
                *errors = Line(*roots);
                *word ^= *errors;
            }

            // Re-encrypt: the errors have the given syndrome just if they leave a codeword.
            self.weigh::<S, false>(s, word, &mut values);
            Self::FFT.power_sums(s, &mut values, &mut sums[..t]);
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
fn from_bytes(bytes: &[u8], count: usize) -> Bits {
    let mut bits: Bits = [Line::ZERO; _];
    for (i, (line, bytes)) in bits.iter_mut().zip(bytes.chunks(64)).enumerate() {
        let mut padded = [[0; 8]; 8];
        padded.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        *line = Line(padded.map(u64::from_le_bytes)) & Line::ones(0, count - i * Line::BITS);
    }
    bits
}
