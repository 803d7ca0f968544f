//! The numbering of a field's elements, and their bitsliced form.

use crate::bits::{INDEX_BIT, Line};
use crate::sliced::Sliced;
use crate::{Gf, Simd};

/// Which element of the field each bit of a bitmap stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Bit i is the element i.
    Natural,
    /// Bit i is the element whose m bits are those of i reversed, as in Classic McEliece.
    BitReversed,
}

impl Order {
    /// Element number `i`, taken modulo 2^m. It is linear in the bits of `i`.
    const fn element<const P: u32>(self, i: usize) -> Gf<P> {
        let natural = Gf::truncate(i as u16);
        match self {
            Self::Natural => natural,
            Self::BitReversed => natural.reverse_bits(),
        }
    }

    /// The elements numbered by the powers of two, and then zeros.
    #[doc(hidden)]
    pub const fn basis<const P: u32>(self) -> [Gf<P>; 16] {
        let (mut basis, mut b) = ([Gf::ZERO; 16], 0);
        while b < 16 {
            basis[b] = self.element(1 << b);
            b += 1;
        }
        basis
    }

    /// The 512 elements from number 512·`block` on, counting modulo 2^m.
    #[inline(always)]
    #[doc(hidden)]
    pub fn block<S: Simd, const P: u32>(self, s: S, block: usize) -> Sliced<P> {
        let mut points = *match self {
            Self::Natural => const { &span(&Self::Natural.basis()) },
            Self::BitReversed => const { &span(&Self::BitReversed.basis()) },
        };
        points.add_scalar(s, self.element(block.wrapping_mul(Line::BITS)));
        points
    }
}

/// Lane i is the sum of the basis elements that the bits of i choose.
pub(super) const fn span<const P: u32>(basis: &[Gf<P>; 16]) -> Sliced<P> {
    let mut points = Sliced::ZERO;
    let mut i = 0;
    while i < 9 * Gf::<P>::DEGREE * 8 {
        let (k, word, plane) = (i % 9, i / 9 % 8, i / 72);
        if basis[k].bits() >> plane & 1 == 1 {
            points.planes[plane].0[word] ^=
                if k < 6 { INDEX_BIT[k] } else { (word as u64 >> (k - 6) & 1).wrapping_neg() };
        }
        i += 1;
    }
    points
}
