//! Linear recurrences over GF(2^m).

use crate::packed::{Packed, PackedVec, Scaling};
use crate::{Buffer, Gf, Mask, Register, Simd, kernel};

/// Finds the shortest linear recurrence of `sequence`, by Berlekamp and Massey's algorithm.
///
/// Returns its length L, which is as secret as the sequence, and writes the first coefficients of
/// its connection polynomial Λ: Λ₀ is not zero, and Σⱼ Λⱼ·sequence\[i − j\] = 0 for every i ≥ L.
///
/// ```
/// use codekem_gf::{Backend, Gf, dispatch, recurrence::berlekamp_massey};
///
/// let a = Gf::<0x201b>::truncate(99);
/// let mut connection = [Gf::ZERO; 2];
/// let powers = [1, 2, 3, 4].map(|i| a.pow(i));
/// assert_eq!(dispatch!(Backend::best(), |s| berlekamp_massey(s, &powers, &mut connection)), 1);
/// assert_eq!(connection[1], a * connection[0]);
/// ```
pub fn berlekamp_massey<S: Simd, const P: u32>(
    s: S,
    sequence: &[Gf<P>],
    connection: &mut [Gf<P>],
) -> usize {
    // This form has no inversions and no inner products. Before step r of n, take the n - r
    // coefficients of Λ·sequence from r on, followed by Λ. The first is the discrepancy, and
    // `current` is the rest. `previous` is `current` as it was when L last grew, which lines it up
    // with the multiple of x that the correction needs.
    let n = sequence.len();
    // Entry i sits in register i mod `count`, so a shift by one entry moves lanes in only one.
    let count = n.div_ceil(S::BYTES).max(1);
    let mut entries = PackedVec::zero(count * S::BYTES);
    let mut head = PackedVec::zero(1);
    let term = |i: usize| sequence.get(i).copied().unwrap_or(Gf::ONE);
    head.set(0, term(0));
    for_each_place::<S>(count, n, |i, place| entries.set(place, term(i + 1)));

    let (length, constant_term) = kernel!(s, {
        let mut state =
            Buffer::from_fn(count, |k| [entries.load(s, k * S::BYTES), Packed::zero(s)]);
        let state = &mut state[..];
        let lanes = s.load(&const { count_up() });
        let (mut last, mut last_lane) = (n % count, n / count);
        let (mut length, mut head, mut keep) = (0, head.load(s, 0), Scaling::new(s, Gf::ONE));

        for r in 0..n as u64 {
            // Λ₀ has moved into the place of the last coefficient of the product.
            (last, last_lane) =
                if last == 0 { (count - 1, last_lane - 1) } else { (last - 1, last_lane) };
            let stale = lanes.equal::<u8>(s.splat(last_lane as u8));
            state[last][1] = Packed::select(stale, Packed::zero(s), state[last][1]);

            let grow = !head.first().is_zero() & !Mask::less(r, 2 * length);
            let correct = Scaling::by_first(s, head);
            head = step(s, &keep, &correct, grow, &mut state[0]);
            for k in 1..count {
                state[k - 1][0] = step(s, &keep, &correct, grow, &mut state[k]);
            }
            state[count - 1][0] = head.shift_down();
            keep.assign_if(grow, &correct);
            length = grow.select((r + 1).wrapping_sub(length), length);
        }

        for (k, pair) in state.iter().enumerate() {
            entries.store(k * S::BYTES, pair[0]);
        }
        (length, head.first())
    });

    connection.fill(Gf::ZERO);
    if let [first, rest @ ..] = connection {
        *first = constant_term;
        for_each_place::<S>(count, n.min(rest.len()), |i, place| rest[i] = entries.get(place));
    }
    length as usize
}

/// Returns one register of the corrected entries, and saves the old ones if L grows.
#[inline(always)]
fn step<S: Simd, const P: u32>(
    s: S,
    keep: &Scaling<S, P>,
    correct: &Scaling<S, P>,
    grow: Mask,
    [current, previous]: &mut [Packed<S, P>; 2],
) -> Packed<S, P> {
    let corrected = keep.times(*current) + correct.times(*previous);
    *previous = Packed::select(s.splat(grow.word()), *current, *previous);
    corrected
}

/// Visits each entry below `len`, with its place when dealt round `count` registers.
#[inline(always)]
fn for_each_place<S: Simd>(count: usize, len: usize, mut visit: impl FnMut(usize, usize)) {
    for k in 0..count {
        for (lane, i) in (k..len).step_by(count).enumerate() {
            visit(i, k * S::BYTES + lane);
        }
    }
}

const fn count_up() -> [u8; 64] {
    let mut numbers = [0; 64];
    let mut i = 0;
    while i < 64 {
        numbers[i] = i as u8;
        i += 1;
    }
    numbers
}
