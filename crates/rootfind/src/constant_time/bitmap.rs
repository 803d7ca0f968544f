//! From a block of values to its bits in the bitmap of roots.

use codekem_gf::sliced::Sliced;
use codekem_gf::{Gf, Line, Simd};

#[inline(always)]
pub(super) fn record_zeros<S: Simd, const P: u32>(
    s: S,
    values: &Sliced<P>,
    block: usize,
    bitmap: &mut [u64],
) {
    let words = Gf::<P>::ORDER.min(Line::BITS).div_ceil(64);
    bitmap[block * words..][..words].copy_from_slice(&values.zeros(s)[..words]);
}
