//! The FFT's constants, computed at compile time. All are public.

use crate::bits::Line;
use crate::sliced::{Planes, Sliced};
use crate::{Gf, Simd};

use super::order::{Order, span};

const MOST_LEVELS: usize = 10;

/// The additive FFT of one field, with the field's elements in one order.
pub struct Fft<const P: u32> {
    /// The levels of the recursion, outermost first.
    pub(super) levels: [Level<P>; MOST_LEVELS],
    /// The subspace on which the leaves are evaluated.
    pub(super) leaf_points: Sliced<P>,
}

#[derive(Clone, Copy)]
pub(super) struct Level<const P: u32> {
    /// The last element of this level's basis.
    pub(super) beta: Gf<P>,
    /// At level r, lane i holds β^(i >> r): the factors that turn each f(x) into f(βx).
    pub(super) twist: Sliced<P>,
    /// The rest of the basis, divided by β.
    basis: [Gf<P>; 16],
    /// The first 512 points of its span.
    points: Sliced<P>,
}

impl<const P: u32> Fft<P> {
    /// Lane i is the element i.
    pub const NATURAL: &'static Self = &Self::new(Order::Natural);
    /// Lane i is the element whose m bits are those of i reversed, as in Classic McEliece.
    pub const BIT_REVERSED: &'static Self = &Self::new(Order::BitReversed);

    /// How many vectors have a lane for each field element.
    pub const LEN: usize = Gf::<P>::ORDER.div_ceil(Line::BITS);

    pub(super) const LEVELS: usize = if Self::LEN > 1 { Gf::<P>::DEGREE - 6 } else { 0 };

    const fn new(order: Order) -> Self {
        let m = Gf::<P>::DEGREE;
        let mut basis = order.basis();
        let blank = Level { beta: Gf::ZERO, twist: Sliced::ZERO, basis, points: Sliced::ZERO };
        let mut levels = [blank; MOST_LEVELS];
        let mut r = 0;
        while r < Self::LEVELS {
            let beta = basis[m - 1 - r];
            basis[m - 1 - r] = Gf::ZERO;
            let inverse = beta.pow_vartime(Gf::<P>::ORDER - 2);
            let mut scaled = [Gf::ZERO; 16];
            let mut i = 0;
            while i < m {
                scaled[i] = basis[i].mul_vartime(inverse);
                basis[i] = scaled[i].mul_vartime(Gf::truncate(scaled[i].bits() ^ 1));
                i += 1;
            }
            levels[r] =
                Level { beta, twist: powers(beta, r), basis: scaled, points: span(&scaled) };
            r += 1;
        }
        Self { levels, leaf_points: span(&basis) }
    }

    /// The points by which a layer of butterflies multiplies, in the register numbered `offset`.
    #[inline(always)]
    pub(super) fn twiddles<S: Simd>(&self, s: S, layer: usize, offset: usize) -> Planes<S, P> {
        let level = &self.levels[Self::LEVELS - 1 - layer];
        let mut coset = Gf::ZERO;
        let mut vector = offset / Line::parts::<S>();
        while vector != 0 {
            coset += level.basis[9 + vector.trailing_zeros() as usize];
            vector &= vector - 1;
        }
        let points = level.points.load(s, offset);
        if coset == Gf::ZERO { points } else { points + Planes::splat(s, coset) }
    }
}

/// Lane i is base^(i >> r).
const fn powers<const P: u32>(base: Gf<P>, r: usize) -> Sliced<P> {
    let mut powers = Sliced::ZERO;
    let run = if r < 6 { 1 << r } else { 64 };
    let (mut lane, mut power) = (0, Gf::<P>::ONE);
    while lane < Line::BITS {
        let mut bits = power.bits();
        while bits != 0 {
            powers.planes[bits.trailing_zeros() as usize].0[lane / 64] |=
                u64::MAX >> (64 - run) << (lane % 64);
            bits &= bits - 1;
        }
        lane += run;
        if lane % (1 << r) == 0 {
            power = power.mul_vartime(base);
        }
    }
    powers
}
