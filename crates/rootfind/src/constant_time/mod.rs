//! The three constant-time methods. Each evaluates the polynomial on bitsliced blocks of 512 points.

mod bitmap;
mod fedorenko_trifonov;

use codekem_gf::fft::Fft;
use codekem_gf::sliced::Sliced;
use codekem_gf::{Gf, Simd, kernel};

use crate::{ConstantTime, Order};
use bitmap::record_zeros;

impl ConstantTime {
    /// Sets bit i of `bitmap` if element i of the field, in the given order, is a root, and clears
    /// it otherwise. The coefficients come constant term first, and there may be any number.
    ///
    /// This is for decoders that have already chosen a back end, and that wipe their stack and
    /// `scratch` themselves. Others should use a [`Finder`](crate::Finder). Panics unless the bitmap
    /// has ⌈2^m / 64⌉ words, and `scratch` [`Fft::LEN`] vectors.
    ///
    /// ```
    /// use codekem_gf::{Backend, Gf, dispatch, sliced::Sliced};
    /// use codekem_rootfind::{ConstantTime, Order};
    ///
    /// let (sigma, mut bitmap) = ([Gf::<0x13>::truncate(0b0001), Gf::ONE], [0]);
    /// dispatch!(Backend::best(), |s| {
    ///     ConstantTime::Horner.roots(s, Order::BitReversed, &sigma, &mut [Sliced::ZERO], &mut bitmap)
    /// });
    /// assert_eq!(bitmap, [1 << 0b1000]);
    /// ```
    pub fn roots<S: Simd, const P: u32>(
        self,
        s: S,
        order: Order,
        coefficients: &[Gf<P>],
        scratch: &mut [Sliced<P>],
        bitmap: &mut [u64],
    ) {
        assert_eq!(scratch.len(), Fft::<P>::LEN, "one lane is needed for each field element");
        self.roots_in_blocks(s, order, coefficients, &|_| true, scratch, bitmap);
    }

    /// As [`roots`](Self::roots), but it may skip the blocks that are not `wanted`. Only the
    /// FFT of a field larger than one block uses `scratch`.
    pub(crate) fn roots_in_blocks<S: Simd, const P: u32>(
        self,
        s: S,
        order: Order,
        sigma: &[Gf<P>],
        wanted: &dyn Fn(usize) -> bool,
        scratch: &mut [Sliced<P>],
        bitmap: &mut [u64],
    ) {
        let size = Gf::<P>::ORDER;
        assert_eq!(bitmap.len(), size.div_ceil(64), "one bit is needed for each field element");
        match self {
            // In a field of one block, the FFT is Horner's rule.
            Self::AdditiveFft if Fft::<P>::LEN > 1 => {
                let fft = if order == Order::Natural { Fft::NATURAL } else { Fft::BIT_REVERSED };
                fft.evaluate(s, sigma, scratch);
                kernel!(s, {
                    for (block, values) in scratch.iter().enumerate() {
                        record_zeros(s, values, block, bitmap);
                    }
                });
            }
            Self::AdditiveFft | Self::Horner => kernel!(s, {
                for block in (0..Fft::<P>::LEN).filter(|&block| wanted(block)) {
                    record_zeros(s, &order.block(s, block).evaluate(s, sigma), block, bitmap);
                }
            }),
            Self::FedorenkoTrifonov => fedorenko_trifonov::search(s, order, sigma, wanted, bitmap),
        }
        bitmap[0] &= u64::MAX >> 64usize.saturating_sub(size);
    }
}
