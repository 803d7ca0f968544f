//! The outer code: shortened Reed-Solomon over GF(256), whose words vanish at α, α², …, α^2t.

use core::ops::Range;

use codekem_gf::{Mask, Register, Simd, kernel};

use super::field::{ALPHA, Element, Linear, Vector, combination, quotients};

const MAX_K: usize = 32;
const MAX_T: usize = 29;
const MAX_LEN: usize = MAX_K + 2 * MAX_T;

/// A word: 2t parity symbols, the k of the message, and room for a register to start at any.
pub(super) type Symbols = [u8; 128];

/// Entry j of row i is α^ij.
static POWERS: [Symbols; MAX_LEN] = {
    let (mut rows, mut i) = ([[0; 128]; MAX_LEN], 0);
    while i < MAX_LEN {
        let (ratio, mut power, mut j) = (ALPHA.pow_vartime(i), Element::ONE, 0);
        while j < 128 {
            rows[i][j] = power.bits() as u8;
            (power, j) = (power.mul_vartime(ratio), j + 1);
        }
        i += 1;
    }
    rows
};

pub(super) struct ReedSolomon {
    pub k: usize,
    t: usize,
    /// Row i is Y^(2t + i) modulo the generator polynomial.
    parities: [Vector; MAX_K],
}

impl ReedSolomon {
    pub const fn new(k: usize, t: usize) -> Self {
        assert!(k <= MAX_K && t <= MAX_T);
        let mut generator = [0; 2 * MAX_T + 1];
        generator[0] = 1;
        let mut i = 1;
        while i <= 2 * t {
            generator = times_y_plus(&generator, ALPHA.pow_vartime(i), &generator);
            i += 1;
        }

        let (mut parities, mut remainder) = ([[0; 64]; MAX_K], [0; 2 * MAX_T + 1]);
        remainder[2 * t - 1] = 1;
        let mut i = 0;
        while i < k {
            let leading = Element::truncate(remainder[2 * t - 1] as u16);
            remainder = times_y_plus(&remainder, leading, &generator);
            *parities[i].first_chunk_mut().expect("a remainder fits a vector") = remainder;
            i += 1;
        }
        Self { k, t, parities }
    }

    pub const fn len(&self) -> usize {
        self.k + 2 * self.t
    }

    /// Where a word holds its message.
    pub const fn message(&self) -> Range<usize> {
        2 * self.t..self.len()
    }

    /// Fills in the parity symbols of a word that has its message.
    pub fn encode<S: Simd>(&self, s: S, word: &mut Symbols) {
        let terms = word[self.message()].iter().zip(&self.parities);
        let parity = combination(s, 2 * self.t, terms.map(|(&m, row)| (m, &row[..])));
        word[..2 * self.t].copy_from_slice(&parity[..2 * self.t]);
    }

    /// Corrects the message of a word that has at most t wrong symbols.
    pub fn correct<S: Simd>(&self, s: S, word: &mut Symbols) {
        let Self { k, t, .. } = *self;
        let terms = word[..self.len()].iter().zip(&POWERS);
        let syndromes = combination(s, 2 * t, terms.map(|(&r, powers)| (r, &powers[1..])));
        let solution = berlekamp_massey(s, &syndromes[..2 * t]);
        let (evaluator, locator) = (&solution[..t], &solution[t..=2 * t]);

        // Σ cᵢ·X^(top − i), over every `step`-th i from `first`, at X = αʲ for the message's places j.
        let evaluate = |c: &[u8], top: usize, first: usize, step: usize| {
            let indices = (first..c.len()).step_by(step);
            combination(s, k, indices.map(|i| (c[i], &POWERS[top - i][2 * t..])))
        };
        // Place j is wrong if Λ(1/X) = 0. By Forney's formula, the error is then X^(−2t−1)·Ω(1/X)
        // over the odd part of Λ(1/X). All three are scaled by X^3t.
        let (even, odd) = (evaluate(locator, 3 * t, 0, 2), evaluate(locator, 3 * t, 1, 2));
        let numerators = evaluate(evaluator, t - 1, 0, 1);
        kernel!(s, {
            for j in (0..k).step_by(S::BYTES) {
                let (even, odd) = (s.load(&even[j..]), s.load(&odd[j..]));
                let errors = even.equal::<u8>(odd) & quotients(s, s.load(&numerators[j..]), odd);
                let symbols = &mut word[2 * t + j..];
                (s.load(symbols) ^ errors).store(symbols);
            }
        })
    }
}

/// Y·a + scalar·b, for public polynomials.
const fn times_y_plus<const N: usize>(a: &[u8; N], scalar: Element, b: &[u8; N]) -> [u8; N] {
    let (mut sum, mut i) = ([0; N], 0);
    while i < N {
        sum[i] = scalar.mul_vartime(Element::truncate(b[i] as u16)).bits() as u8;
        if i > 0 {
            sum[i] ^= a[i - 1];
        }
        i += 1;
    }
    sum
}

/// For 2t syndromes S, the t coefficients of Λ·S from Y^2t on, called Ω, and then the t + 1 of the
/// error locator Λ, up to a common factor.
///
/// This is Sarwate and Shanbhag's form, with no inversion and no inner product. Before step r,
/// `current` is Λ·(S + Y^3t) from Y^r on, so it starts with the discrepancy.
fn berlekamp_massey<S: Simd>(s: S, syndromes: &[u8]) -> [u8; 129] {
    kernel!(s, {
        let t = syndromes.len() / 2;
        let mut current = [0u8; 129];
        current[..2 * t].copy_from_slice(syndromes);
        current[3 * t] = 1;
        let mut previous = current;
        let (mut keep, mut length) = (Linear::scaling(s, 1), 0u64);
        for r in 0..2 * t as u64 {
            let discrepancy = current[0];
            let grow = Mask::nonzero(discrepancy.into()) & !Mask::less(r, length << 1);
            let correct = Linear::scaling(s, discrepancy);
            for i in (0..128).step_by(S::BYTES).take_while(|&i| i <= 3 * t) {
                let (shifted, old) = (s.load(&current[i + 1..]), s.load(&previous[i..]));
                (keep.apply(shifted) ^ correct.apply(old)).store(&mut current[i..]);
                s.splat(grow.word()).select(shifted, old).store(&mut previous[i..]);
            }
            keep.assign_if(grow, &correct);
            length = grow.select((r + 1).wrapping_sub(length), length);
        }
        current
    })
}
