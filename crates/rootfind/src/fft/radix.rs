//! The half of the FFT that works on coefficients: f(βx) = f₀(x² + x) + x·f₁(x² + x).
//!
//! Level r holds 2^r polynomials interleaved, and splits them all at once and in place.

use codekem_gf::bits::{INDEX_BIT, Line, insert_zero};
use codekem_gf::sliced::Sliced;
use codekem_gf::{Buffer, Gf, Simd, kernel};

use super::Fft;

impl<const P: u32> Fft<P> {
    /// Splits a polynomial into 2^`levels` interleaved leaves.
    pub(super) fn split<S: Simd>(&self, s: S, polynomial: &mut [Gf<P>], levels: usize) {
        let len = polynomial.len();
        while_sliced(s, polynomial, |vectors| {
            for r in 0..levels {
                self.twist(s, r, vectors, len);
                expand::<S, P, false>(s, r, vectors, len);
            }
        });
    }

    /// The transpose of [`split`](Self::split).
    pub(super) fn split_transposed<S: Simd>(&self, s: S, sums: &mut [Gf<P>], levels: usize) {
        let len = sums.len();
        while_sliced(s, sums, |vectors| {
            for r in (0..levels).rev() {
                expand::<S, P, true>(s, r, vectors, len);
                self.twist(s, r, vectors, len);
            }
        });
    }

    /// Turns each f(x) of level `r` into f(βx).
    fn twist<S: Simd>(&self, s: S, r: usize, vectors: &mut [Sliced<P>], len: usize) {
        let level = &self.levels[r];
        if level.beta == Gf::ONE {
            return;
        }
        for (vector, start) in vectors.iter_mut().zip((0..len).step_by(Line::BITS)) {
            vector.mul_first(s, &level.twist, len - start);
            if start > 0 {
                let mut factor = Sliced::ZERO;
                kernel!(s, factor.add_scalar(s, level.beta.pow_vartime(start >> r)));
                vector.mul_first(s, &factor, len - start);
            }
        }
    }
}

fn while_sliced<S: Simd, const P: u32>(
    s: S,
    elements: &mut [Gf<P>],
    f: impl FnOnce(&mut [Sliced<P>]),
) {
    let mut vectors = Buffer::zeroed(elements.len().div_ceil(Line::BITS).next_power_of_two());
    for (vector, elements) in vectors.iter_mut().zip(elements.chunks(Line::BITS)) {
        *vector = Sliced::from_elements(s, elements);
    }
    f(&mut vectors);
    for (vector, elements) in vectors.iter().zip(elements.chunks_mut(Line::BITS)) {
        vector.to_elements(s, elements);
    }
}

/// Expands the polynomials of level `r` in powers of x² + x.
///
/// Dividing by (x² + x)^n = x^2n + x^n, for n a power of two, adds the fourth quarter of 4n
/// coefficients to the third and then the third to the second. Quarters shrink from step to step.
fn expand<S: Simd, const P: u32, const TRANSPOSED: bool>(
    s: S,
    r: usize,
    vectors: &mut [Sliced<P>],
    len: usize,
) {
    kernel!(s, {
        let padded = len.next_power_of_two();
        let end = (padded.ilog2() as usize).saturating_sub(1);
        let (narrow, wide) = (r..end.min(5), r.max(5)..end);
        if !TRANSPOSED {
            wide.clone().rev().for_each(|k| divide_words::<P, false>(vectors, k, padded / 64));
        }
        for (vector, start) in vectors.iter_mut().zip((0..len).step_by(Line::BITS)) {
            for part in 0..Sliced::<P>::parts::<S>(len - start) {
                let mut x = vector.load(s, part);
                for step in narrow.clone() {
                    let k = if TRANSPOSED { step } else { narrow.start + narrow.end - 1 - step };
                    let third = s.splat(INDEX_BIT[k + 1] & !INDEX_BIT[k]);
                    for plane in &mut x.planes[..Gf::<P>::DEGREE] {
                        if TRANSPOSED {
                            *plane ^= (*plane << (1 << k)) & third;
                            *plane ^= (*plane & third) << (1 << k);
                        } else {
                            *plane ^= (*plane >> (1 << k)) & third;
                            *plane ^= (*plane & third) >> (1 << k);
                        }
                    }
                }
                vector.store(part, x);
            }
        }
        if TRANSPOSED {
            wide.for_each(|k| divide_words::<P, true>(vectors, k, padded / 64));
        }
    })
}

/// One step of [`expand`] whose quarters have 2^k coefficients, and so span several words.
#[inline(always)]
fn divide_words<const P: u32, const TRANSPOSED: bool>(
    vectors: &mut [Sliced<P>],
    k: usize,
    words: usize,
) {
    // Adds word `high`, shifted down, to word `low`; transposed, the other way round.
    let mut add = |high: usize, low: usize, shift: fn(u64) -> u64, back: fn(u64) -> u64| {
        let (from, to, shift) = if TRANSPOSED { (low, high, back) } else { (high, low, shift) };
        for plane in 0..Gf::<P>::DEGREE {
            let term = shift(vectors[from / 8].planes[plane][from % 8]);
            vectors[to / 8].planes[plane][to % 8] ^= term;
        }
    };
    for stage in if TRANSPOSED { [1, 2] } else { [2, 1] } {
        if k == 5 {
            for word in (0..words).step_by(2) {
                match stage {
                    2 => add(word + 1, word + 1, |x| x >> 32, |x| x << 32),
                    _ => add(word + 1, word, |x| x << 32, |x| x >> 32),
                }
            }
        } else {
            let bit = k as u32 - 6;
            for i in 0..words / 4 {
                let quarter = insert_zero(insert_zero(i, bit), bit) + (stage << bit);
                add(quarter + (1 << bit), quarter, |x| x, |x| x);
            }
        }
    }
}
