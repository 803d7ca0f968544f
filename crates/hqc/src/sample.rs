//! Drawing elements of the ring.

use core::ops::Range;

use codekem_gf::ct::declassify;
use codekem_gf::{Mask, Register, Simd, kernel};

use crate::hash::Xof;
use crate::params::{MAX_WEIGHT, Params, Size};
use crate::version::Reduction;

/// Room for the exponents of any sparse element, in whole registers.
const ROOM: usize = MAX_WEIGHT.next_multiple_of(32);

/// An exponent that no element has.
const ABSENT: u16 = u16::MAX;

/// The exponents of a sparse element, and then absent ones.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Sparse(pub [u16; ROOM]);

impl Sparse {
    const EMPTY: Self = Self([ABSENT; ROOM]);

    /// Exponent i is i.
    const COUNTING: Self = {
        let (mut counting, mut i) = (Self::EMPTY, 0);
        while i < ROOM {
            counting.0[i] = i as u16;
            i += 1;
        }
        counting
    };
}

/// Fills `element` from a seed.
pub(crate) fn dense(params: &Params, seed: &[u8], element: &mut [u8]) {
    Xof::new(&params.version, seed).draw(&mut element[..params.size.encoded_len()]);
    params.size.ring.truncate(element);
}

/// N elements of one weight, from a fixed number of bytes and with no loop that a secret ends.
pub(crate) fn sparse<S: Simd, const N: usize>(
    s: S,
    params: &Params,
    xof: &mut Xof,
    weight: usize,
) -> [Sparse; N] {
    let Params { size, version, .. } = params;
    let (mut elements, mut integers) = ([Sparse::EMPTY; N], [[0; 4]; MAX_WEIGHT]);
    for element in &mut elements {
        let integers = &mut integers[..weight];
        xof.draw(integers.as_flattened_mut());
        let pairs = element.0.iter_mut().zip(integers.iter().copied().map(u32::from_le_bytes));
        match version.reduction {
            Reduction::Scaling => kernel!(s, {
                for (i, (exponent, a)) in (0u16..).zip(pairs) {
                    let range = (size.n as u16).wrapping_sub(i);
                    let offset = u64::from(a).wrapping_mul(range.into()) >> 32;
                    *exponent = i.wrapping_add(offset as u16);
                }
            }),
            Reduction::Remainder => {
                for (i, (exponent, a)) in pairs.enumerate() {
                    *exponent = (i as u16).wrapping_add(remainder(size, a, i));
                }
            }
        }
    }
    replace_repeats(s, &mut elements, weight);
    elements
}

/// From the last exponent down, replaces exponent i by i if a later one equals it.
///
/// Exponent i is at least i, so one that was replaced matches none of those after it.
fn replace_repeats<S: Simd>(s: S, elements: &mut [Sparse], weight: usize) {
    kernel!(s, {
        let lanes = S::BYTES / 2;
        for j in (1..weight.min(ROOM)).rev() {
            let own = j / lanes * lanes;
            let indices = s.load(&Sparse::COUNTING.0[own..]);
            let before_j = !indices.min_max::<u16>(s.splat(j as u16)).1.equal::<u16>(indices);
            // The elements take turns, so that none waits for its own last step.
            for Sparse(exponents) in &mut *elements {
                let settled = s.splat(exponents[j]);
                let last = s.load(&exponents[own..]);
                (last.equal::<u16>(settled) & before_j)
                    .select(indices, last)
                    .store(&mut exponents[own..]);
                let earlier = exponents[..own].chunks_exact_mut(lanes);
                for (exponents, indices) in earlier.zip(Sparse::COUNTING.0.chunks_exact(lanes)) {
                    let old = s.load(exponents);
                    old.equal::<u16>(settled).select(s.load(indices), old).store(exponents);
                }
            }
        }
    })
}

/// An exactly uniform element of this weight, by rejection.
pub(crate) fn uniform<S: Simd>(s: S, size: &Size, xof: &mut Xof, weight: usize) -> Sparse {
    // The largest multiple of n that has 24 bits.
    let bound = size.n as u64 * u64::from(size.reciprocals[0] >> 8);
    let (mut element, mut count, mut candidates) = (Sparse::EMPTY, 0, [[0; 3]; MAX_WEIGHT]);
    while count < weight {
        let (first, candidates) = (count, &mut candidates[count..weight]);
        xof.draw(candidates.as_flattened_mut());
        for (exponent, &[low, middle, high]) in element.0[first..].iter_mut().zip(&*candidates) {
            let a = u32::from_le_bytes([low, middle, high, 0]);
            let too_large = bound.wrapping_sub(1).wrapping_sub(a.into()) >> 32;
            *exponent = remainder(size, a, 0) | too_large as u16;
        }
        let mut skipped = repeated_or_absent(s, &element, first..weight);
        // Which candidates are skipped is independent of the exponents that are kept.
        declassify(&mut skipped);
        for i in (first..weight).filter(|&i| skipped[i] == 0) {
            element.0[count] = element.0[i];
            count += 1;
        }
    }
    element
}

/// For each index in `range`, whether its exponent is absent or equals an earlier one.
fn repeated_or_absent<S: Simd>(
    s: S,
    Sparse(exponents): &Sparse,
    range: Range<usize>,
) -> [u16; ROOM] {
    kernel!(s, {
        let (lanes, mut flags) = (S::BYTES / 2, [0; ROOM]);
        for start in (range.start / lanes * lanes..range.end).step_by(lanes) {
            let (own, indices) =
                (s.load(&exponents[start..]), s.load(&Sparse::COUNTING.0[start..]));
            let mut found = own.equal::<u16>(s.splat(ABSENT));
            for &earlier in &exponents[..start] {
                found |= own.equal::<u16>(s.splat(earlier));
            }
            let mut after = !s.zero();
            for j in start..start + lanes {
                after &= !indices.equal::<u16>(s.splat(Sparse::COUNTING.0[j]));
                found |= own.equal::<u16>(s.splat(exponents[j])) & after;
            }
            found.store(&mut flags[start..]);
        }
        flags
    })
}

/// a mod (n − i), with no division.
#[inline(always)]
fn remainder(size: &Size, a: u32, i: usize) -> u16 {
    let (a, divisor) = (u64::from(a), (size.n - i) as u64);
    // This quotient is right, or too small by one.
    let quotient = a.wrapping_mul(size.reciprocals[i].into()) >> 32;
    let rest = a.wrapping_sub(quotient.wrapping_mul(divisor));
    let less = rest.wrapping_sub(divisor);
    Mask::bit(less, 63).select(rest as u16, less as u16)
}
