//! The bitsliced product, unrolled where that pays.

use codekem_gf::bits::Line;
use codekem_gf::sliced::{Planes, Sliced};
use codekem_gf::{Gf, Simd, kernel, unroll};

/// Aligns the calling kernel's frame, so that no spilled register straddles two cache lines.
#[inline(always)]
pub fn align_frame() {
    core::hint::black_box(&mut Line::default());
}

/// `factor` times the register's worth of `vector` numbered `part`. In an aligned frame, unrolling
/// is faster than [`Planes::times`] on every back end but AVX2.
#[inline(always)]
pub fn times<S: Simd, const P: u32>(
    s: S,
    vector: &Sliced<P>,
    part: usize,
    factor: Planes<S, P>,
) -> Planes<S, P> {
    if const { S::WORDS == 4 } {
        return factor.times(vector, part);
    }
    let (x, mut product) = (vector.load(s, part), Planes::zero(s));
    unroll!(k < Gf::<P>::DEGREE, {
        product = product.times_z() + (x & factor.planes[Gf::<P>::DEGREE - 1 - k]);
    });
    product
}

/// Multiplies lane by lane, in only the registers that hold the first `lanes` lanes.
pub fn multiply<S: Simd, const P: u32>(
    s: S,
    vector: &mut Sliced<P>,
    factor: &Sliced<P>,
    lanes: usize,
) {
    kernel!(s, {
        align_frame();
        for part in 0..Sliced::<P>::parts::<S>(lanes) {
            vector.store(part, times(s, vector, part, factor.load(s, part)));
        }
    })
}
