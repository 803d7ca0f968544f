//! The Goppa polynomial g: the minimal polynomial of β = Σ βᵢyⁱ in GF(2^m)\[y\]/F(y).

use codekem_gf::packed::{Packed, PackedSlice, Scaling};
use codekem_gf::recurrence::berlekamp_massey;
use codekem_gf::{Gf, Mask, Simd, kernel};

use crate::params::{MAX_T, Terms};

/// Up to t + 1 coefficients, constant term first, and then zeros.
pub(crate) type Polynomial<const P: u32> = [Gf<P>; MAX_T + 1];

/// The low m bits of each little-endian 16-bit integer.
pub(crate) fn coefficients<const P: u32>(bytes: &[u8]) -> Polynomial<P> {
    let mut coefficients = [Gf::ZERO; _];
    for (coefficient, &pair) in coefficients.iter_mut().zip(bytes.as_chunks().0) {
        *coefficient = Gf::truncate(u16::from_le_bytes(pair));
    }
    coefficients
}

/// The specification's Irreducible: β's minimal polynomial, and whether it has the full degree t.
///
/// That polynomial is irreducible, so it is also the shortest recurrence of the constant terms of
/// 1, β, β², …, which are not all zero.
pub(crate) fn minimal_polynomial<S: Simd, const P: u32>(
    s: S,
    beta: &[Gf<P>],
    extension: Terms,
) -> (Polynomial<P>, Mask) {
    let t = beta.len();
    let mut powers = [Gf::ZERO; 2 * MAX_T];
    powers[0] = Gf::ONE;
    horner(s, beta, extension, &mut powers[..2 * t]);

    let mut g = [Gf::ZERO; _];
    let degree = berlekamp_massey(s, &powers[..2 * t], &mut g[..=t]);
    let scale = g[0].inverse();
    g[..=t].iter_mut().for_each(|coefficient| *coefficient *= scale);
    g[..=t].reverse();
    (g, Mask::equal(degree as u64, t as u64))
}

/// Whether g(β) = 0. A monic g of degree t is then β's minimal polynomial, if that has degree t.
pub(crate) fn vanishes<S: Simd, const P: u32>(
    s: S,
    mut g: Polynomial<P>,
    beta: &[Gf<P>],
    extension: Terms,
) -> Mask {
    let g = &mut g[..=beta.len()];
    g.reverse();
    horner(s, beta, extension, g)
}

/// Evaluates a polynomial at β, from its leading term down. Each coefficient is replaced by the
/// constant term of the value so far. Returns whether the last value is zero.
///
/// A value h is held as the u_k, the constant terms of h·yᵏ, which are all zero only if h is. F gives
/// each u_k from the t before it, and the u_k of hβ is Σ βⱼ·u_(k+j). Both are sums of fixed scalars
/// times shifts of u.
fn horner<S: Simd, const P: u32>(
    s: S,
    beta: &[Gf<P>],
    extension: Terms,
    terms: &mut [Gf<P>],
) -> Mask {
    kernel!(s, {
        let t = beta.len();
        let blank = (0, Scaling::new(s, Gf::ZERO));
        let (mut times_beta, mut extend) = ([blank; MAX_T], [blank; 4]);
        for (term, (j, &c)) in times_beta.iter_mut().zip(beta.iter().enumerate()) {
            *term = (j, Scaling::new(s, c));
        }
        for (term, &(j, c)) in extend.iter_mut().zip(extension) {
            *term = (j, Scaling::new(s, Gf::truncate(c)));
        }
        let (times_beta, extend) = (&times_beta[..t], &extend[..extension.len()]);
        // No entry depends on one nearer than this, so a block this long can be found at once.
        let block = S::BYTES.min(t - extension[0].0);

        // 2t entries, and room for a register to start at any of them.
        let mut bytes = [[0; 2 * (2 * MAX_T + 64)]; 2];
        let [mut u, mut next] = bytes.each_mut().map(|bytes| PackedSlice::new(bytes));
        for term in terms {
            for k in (0..t - 1).step_by(block) {
                u.store(t + k, filter(s, extend, &u, k));
            }
            for k in (0..t).step_by(S::BYTES) {
                next.store(k, filter(s, times_beta, &u, k));
            }
            core::mem::swap(&mut u, &mut next);
            *term += u.get(0);
            u.set(0, *term);
        }
        Mask::zero((0..t).fold(0, |any, k| any | u.get(k).bits()).into())
    })
}

/// The sequence Σ cⱼ·u_(k+j) from `k` on, given the terms j and cⱼ.
#[inline(always)]
fn filter<S: Simd, const P: u32>(
    s: S,
    terms: &[(usize, Scaling<S, P>)],
    u: &PackedSlice<'_, P>,
    k: usize,
) -> Packed<S, P> {
    let mut sum = Packed::zero(s);
    for (j, c) in terms {
        sum += c.times(u.load(s, k + j));
    }
    sum
}
