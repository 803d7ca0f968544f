//! The half of the FFT that works on coefficients: f(βx) = f₀(x² + x) + x·f₁(x² + x).
//!
//! Level r holds 2^r polynomials interleaved, and splits them all at once and in place.

use crate::bits::{Line, insert_zero};
use crate::sliced::{Planes, Sliced};
use crate::{Gf, Register, Simd, kernel};

use super::plan::Fft;
use crate::scratch::scratch;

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
    let count = elements.len().div_ceil(Line::BITS).next_power_of_two();
    scratch::<_, 1, _>(count, Sliced::ZERO, |vectors| {
        for (vector, elements) in vectors.iter_mut().zip(elements.chunks(Line::BITS)) {
            *vector = Sliced::from_elements(s, elements);
        }
        f(vectors);
        for (vector, elements) in vectors.iter().zip(elements.chunks_mut(Line::BITS)) {
            vector.to_elements(s, elements);
        }
    })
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
        let fits = 5 + S::WORDS.ilog2() as usize;
        let (narrow, wide) = (r..end.min(fits), r.max(fits)..end);
        if !TRANSPOSED {
            wide.clone().rev().for_each(|k| divide_words::<P, false>(vectors, k, padded / 64));
        }
        for (vector, start) in vectors.iter_mut().zip((0..len).step_by(Line::BITS)) {
            for part in 0..Sliced::<P>::parts::<S>(len - start) {
                let mut x = vector.load(s, part);
                for step in narrow.clone() {
                    let k = if TRANSPOSED { step } else { narrow.start + narrow.end - 1 - step };
                    divide_register::<S, P, TRANSPOSED>(s, &mut x, k);
                }
                vector.store(part, x);
            }
        }
        if TRANSPOSED {
            wide.for_each(|k| divide_words::<P, true>(vectors, k, padded / 64));
        }
    })
}

/// One step of [`expand`] whose quarters have 2^k coefficients, all four in one register.
#[inline(always)]
fn divide_register<S: Simd, const P: u32, const TRANSPOSED: bool>(
    s: S,
    x: &mut Planes<S, P>,
    k: usize,
) {
    let [second, third, fourth] = &QUARTERS[k];
    let (first_sum, second_sum) =
        (third.load(s, 0), if TRANSPOSED { fourth } else { second }.load(s, 0));
    // Beyond half a word, quarters move by exchanges: one to or from the fourth, two for the second.
    let d = 1 << k >> 5;
    match (d, TRANSPOSED) {
        (0, _) => {
            let shift = |x: S::Reg| if TRANSPOSED { x << (1 << k) } else { x >> (1 << k) };
            for plane in &mut x.planes[..Gf::<P>::DEGREE] {
                *plane ^= shift(*plane) & first_sum;
                *plane ^= shift(*plane) & second_sum;
            }
        }
        (_, false) => {
            for plane in &mut x.planes[..Gf::<P>::DEGREE] {
                *plane ^= plane.exchange(d) & first_sum;
                *plane ^= plane.exchange(d).exchange(2 * d) & second_sum;
            }
        }
        (_, true) => {
            for plane in &mut x.planes[..Gf::<P>::DEGREE] {
                *plane ^= plane.exchange(d).exchange(2 * d) & first_sum;
                *plane ^= plane.exchange(d) & second_sum;
            }
        }
    }
}

/// Entry k has the masks of the second, third and fourth quarter of every 4·2^k lanes.
const QUARTERS: &[[Line; 3]; 8] = &{
    let (mut masks, mut i) = ([[Line::ZERO; 3]; 8], 0);
    while i < 8 * Line::BITS {
        let (k, lane) = (i / Line::BITS, i % Line::BITS);
        if let Some(quarter) = (lane >> k & 3).checked_sub(1) {
            masks[k][quarter].0[lane / 64] |= 1 << (lane % 64);
        }
        i += 1;
    }
    masks
};

/// One step of [`expand`] whose quarters have 2^k coefficients, and so are whole words.
#[inline(always)]
fn divide_words<const P: u32, const TRANSPOSED: bool>(
    vectors: &mut [Sliced<P>],
    k: usize,
    words: usize,
) {
    let bit = k as u32 - 6;
    for quarter in if TRANSPOSED { [1, 2] } else { [2, 1] } {
        for i in 0..words / 4 {
            let low = insert_zero(insert_zero(i, bit), bit) + (quarter << bit);
            let high = low + (1 << bit);
            let (from, to) = if TRANSPOSED { (low, high) } else { (high, low) };
            for plane in 0..Gf::<P>::DEGREE {
                vectors[to / 8].planes[plane][to % 8] ^= vectors[from / 8].planes[plane][from % 8];
            }
        }
    }
}
