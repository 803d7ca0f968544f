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
    let (mut element, mut count, mut candidates) = (Sparse::EMPTY, 0, [[0; 3]; MAX_WEIGHT]);
    while count < weight {
        let (first, candidates) = (count, &mut candidates[count..weight]);
        xof.draw(candidates.as_flattened_mut());
        for (exponent, &[low, middle, high]) in element.0[first..].iter_mut().zip(&*candidates) {
            *exponent = candidate(size, u32::from_le_bytes([low, middle, high, 0]));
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

/// a mod n for a 24-bit a, but absent from the last multiple of n on.
#[inline(always)]
fn candidate(size: &Size, a: u32) -> u16 {
    let bound = size.n as u64 * u64::from(size.reciprocals[0] >> 8);
    Mask::bit(u64::from(a).wrapping_sub(bound), 63).select(remainder(size, a, 0), ABSENT)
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

/// Seeds seldom give repeats, and almost never chains of them.
#[cfg(test)]
mod tests {
    use codekem_testkit::{FastRng, on_each_backend};

    use super::*;
    use crate::params::{CATEGORY_1, CATEGORY_3, CATEGORY_5};

    #[test]
    fn repeats_are_replaced_as_specified() {
        let rng = &mut FastRng(1);
        for weight in 1..=MAX_WEIGHT {
            let drawn = [2, 20, 300].map(|spread| {
                let mut element = Sparse::EMPTY;
                (0..weight).for_each(|i| element.0[i] = (i + rng.below(spread)) as u16);
                element
            });
            let expected = drawn.map(|Sparse(mut exponents)| {
                for i in (0..weight).rev() {
                    if exponents[i + 1..].contains(&exponents[i]) {
                        exponents[i] = i as u16;
                    }
                }
                exponents
            });
            on_each_backend!(|s| {
                let mut elements = drawn;
                replace_repeats(s, &mut elements, weight);
                assert_eq!(elements.map(|element| element.0), expected);
            });
        }
    }

    #[test]
    fn only_the_first_of_equal_candidates_is_kept() {
        let rng = &mut FastRng(2);
        for start in 0..MAX_WEIGHT {
            let element = Sparse(core::array::from_fn(|_| ABSENT - rng.below(200) as u16));
            on_each_backend!(|s| {
                let skipped = repeated_or_absent(s, &element, start..MAX_WEIGHT);
                for i in start..MAX_WEIGHT {
                    let expected = element.0[i] == ABSENT || element.0[..i].contains(&element.0[i]);
                    assert_eq!(skipped[i] != 0, expected, "candidate {i}");
                }
            });
        }
    }

    #[test]
    fn candidates_from_the_last_multiple_of_n_on_are_absent() {
        for size in [&CATEGORY_1, &CATEGORY_3, &CATEGORY_5] {
            let n = size.n as u32;
            let bound = (1 << 24) / n * n;
            for a in (0..=n).chain(bound - n..1 << 24) {
                assert_eq!(candidate(size, a), if a < bound { (a % n) as u16 } else { ABSENT });
            }
        }
    }

    #[test]
    fn remainders_are_exact_beside_each_multiple() {
        for size in [&CATEGORY_1, &CATEGORY_3, &CATEGORY_5] {
            for i in 0..MAX_WEIGHT {
                let divisor = (size.n - i) as u32;
                let multiples = (0..=u32::MAX / divisor).rev().step_by(97).map(|q| q * divisor);
                for a in multiples.flat_map(|a| [a.wrapping_sub(1), a]).chain([0, u32::MAX]) {
                    assert_eq!(u32::from(remainder(size, a, i)), a % divisor);
                }
            }
        }
    }
}
