//! From random bytes to a Goppa polynomial and a support: Irreducible and FieldOrdering.

use codekem_gf::packed::{Packed, PackedVec, Scaling};
use codekem_gf::recurrence::berlekamp_massey;
use codekem_gf::sort::sort;
use codekem_gf::{Buffer, Gf, Mask, Simd, kernel};

use crate::params::Terms;

/// The low m bits of each little-endian integer.
pub(super) fn elements<const P: u32>(pairs: &[[u8; 2]]) -> Buffer<Gf<P>> {
    Buffer::from_fn(pairs.len(), |i| Gf::truncate(u16::from_le_bytes(pairs[i])))
}

/// The minimal polynomial of β = Σ βᵢyⁱ modulo F(y), and whether it has the full degree t.
///
/// That polynomial is irreducible, so it is also the shortest recurrence of the constant terms of
/// 1, β, β², …, which are not all zero.
pub(super) fn minimal_polynomial<S: Simd, const P: u32>(
    s: S,
    beta: &[Gf<P>],
    extension: Terms,
) -> (Buffer<Gf<P>>, Mask) {
    let t = beta.len();
    let sequence = constant_terms(s, beta, extension);
    let mut g = Buffer::zeroed(t + 1);
    let degree = berlekamp_massey(s, &sequence, &mut g);
    let scale = g[0].inverse();
    g.iter_mut().for_each(|coefficient| *coefficient *= scale);
    g.reverse();
    (g, Mask::equal(degree as u64, t as u64))
}

/// The constant terms of the first 2t powers of β.
///
/// Let u_k be the constant term of βⁱ·yᵏ. Then F gives each u_k from the t before it, and the next
/// power's u_k is Σ βⱼ·u_(k+j). Both are sums of fixed scalars times shifts of u.
fn constant_terms<S: Simd, const P: u32>(s: S, beta: &[Gf<P>], extension: Terms) -> Buffer<Gf<P>> {
    let t = beta.len();
    let times_beta = Filter::new(s, t, |j| (j, beta[j]));
    let extend =
        Filter::new(s, extension.len(), |i| (extension[i].0, Gf::truncate(extension[i].1)));
    // No entry depends on one nearer than this, so a block this long can be found at once.
    let block = S::BYTES.min(t - extension[0].0);

    let (mut u, mut next) = (PackedVec::zero(2 * t), PackedVec::zero(2 * t));
    u.set(0, Gf::ONE);
    kernel!(s, {
        Buffer::from_fn(
            2 * t,
            #[inline(always)]
            |_| {
                for k in (0..t - 1).step_by(block) {
                    u.store(t + k, extend.at(s, &u, k));
                }
                for k in (0..t).step_by(S::BYTES) {
                    next.store(k, times_beta.at(s, &u, k));
                }
                core::mem::swap(&mut u, &mut next);
                next.get(0)
            },
        )
    })
}

/// The map from u to the sequence Σ cⱼ·u_(k+j), as a list of the terms j and cⱼ.
struct Filter<S: Simd, const P: u32>(Buffer<(usize, Scaling<S, P>)>);

impl<S: Simd, const P: u32> Filter<S, P> {
    fn new(s: S, len: usize, term: impl Fn(usize) -> (usize, Gf<P>)) -> Self {
        kernel!(s, {
            let mut terms = Buffer::filled(len, (0, Scaling::new(s, Gf::ZERO)));
            for (i, entry) in terms.iter_mut().enumerate() {
                let (j, c) = term(i);
                *entry = (j, Scaling::new(s, c));
            }
            Self(terms)
        })
    }

    /// The entries from `k` on.
    #[inline(always)]
    fn at(&self, s: S, u: &PackedVec<P>, k: usize) -> Packed<S, P> {
        let mut sum = Packed::zero(s);
        for (j, c) in self.0.iter() {
            sum += c.times(u.load(s, k + j));
        }
        sum
    }
}

/// The field in the order of one 32-bit integer per element, and whether those are distinct.
pub(super) fn field_ordering<S: Simd, const P: u32>(
    s: S,
    integers: &[[u8; 4]],
) -> (Buffer<Gf<P>>, Mask) {
    kernel!(s, {
        let mut keys = Buffer::<u64>::zeroed(integers.len());
        for (i, (key, &integer)) in keys.iter_mut().zip(integers).enumerate() {
            *key = u64::from(u32::from_le_bytes(integer)) << 16 | i as u64;
        }
        sort(s, &mut keys);
        // Subtracting one borrows from the top bit only where neighbours are equal.
        let ties = keys
            .iter()
            .zip(&keys[1..])
            .fold(0, |any, (a, b)| any | ((a ^ b) >> 16).wrapping_sub(1));
        let mut support = Buffer::zeroed(keys.len());
        for (alpha, &key) in support.iter_mut().zip(keys.iter()) {
            *alpha = Gf::truncate(key as u16).reverse_bits();
        }
        (support, !Mask::bit(ties, 63))
    })
}
