//! Two periods of an element, in which every rotation of it is a window.

use super::formula::Split;
use crate::{Register, Simd, kernel};

/// The bytes past the second period, which loops over whole cache lines may touch.
const SLACK: usize = 128;

/// Lends zeroed and aligned room on the stack for two periods of `len` bytes.
#[inline]
pub(super) fn with_scratch(len: usize, operation: &mut dyn FnMut(&mut [u8])) {
    #[repr(align(64))]
    struct Aligned<const BYTES: usize>([u8; BYTES]);

    #[inline(never)]
    fn lend<const BYTES: usize>(operation: &mut dyn FnMut(&mut [u8])) {
        operation(&mut const { Aligned([0; BYTES]) }.0);
    }

    const fn room(split: Split) -> usize {
        2 * 8 * split.words() + SLACK
    }

    match len / 8 {
        words if words <= Split::Small.words() => lend::<{ room(Split::Small) }>(operation),
        words if words <= Split::Medium.words() => lend::<{ room(Split::Medium) }>(operation),
        _ => lend::<{ room(Split::Large) }>(operation),
    }
}

/// Given n bits from byte `start` on, writes them again so that they end there.
pub(super) fn repeat_below<S: Simd>(s: S, n: usize, periods: &mut [u8], start: usize) {
    kernel!(s, {
        let (below, element) = periods.split_at_mut(start);
        let (words, shift) = (n.div_ceil(64), (n.wrapping_neg() % 64) as u32);
        let below = &mut below[start - 8 * words..];
        let whole = below.len() / S::BYTES * S::BYTES;
        let mut previous = s.zero();
        for i in (0..=whole).step_by(S::BYTES) {
            let current = s.load(&element[i..]);
            let shifted = current << shift | current.slide_up(previous) >> 1 >> (63 - shift);
            previous = current;
            if i < whole {
                shifted.store(&mut below[i..]);
            } else {
                let (mut bytes, rest) = ([0u8; 64], &mut below[whole..]);
                shifted.store(&mut bytes);
                rest.copy_from_slice(&bytes[..rest.len()]);
            }
        }
    })
}
