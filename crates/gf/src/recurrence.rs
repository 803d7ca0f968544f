//! Linear recurrences over GF(2^m).

use crate::packed::{Packed, PackedSlice, Scaling};
use crate::scratch::scratch;
use crate::{Gf, Mask, Register, Simd, kernel};

/// The longest sequence that needs no heap.
const ON_STACK: usize = 256;

/// Finds the shortest linear recurrence of `sequence`, by Berlekamp and Massey's algorithm.
///
/// Returns its length L, which is as secret as the sequence, and writes the first coefficients of
/// its connection polynomial Λ: Λ₀ is not zero, and Σⱼ Λⱼ·sequence\[i − j\] = 0 for every i ≥ L.
/// A sequence of more than 256 terms needs the `alloc` feature.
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
    // Entry i sits in register i mod `count`, so a shift by one entry moves lanes in only one.
    let n = sequence.len();
    let count = n.div_ceil(S::BYTES).max(1);
    scratch::<_, { 2 * ON_STACK }, _>(2 * count * S::BYTES, 0, |bytes| {
        let mut entries = PackedSlice::new(bytes);
        let term = |i: usize| sequence.get(i).copied().unwrap_or(Gf::ONE);
        for_each_place::<S>(count, n, |i, place| entries.set(place, term(i + 1)));

        let run = |state: &mut _| recur(s, n, term(0), &mut entries, state);
        let blank = kernel!(s, [Packed::zero(s); 2]);
        let (length, constant_term) = if const { S::BYTES == 64 } {
            scratch::<_, { ON_STACK / 64 }, _>(count, blank, run)
        } else if const { S::BYTES == 32 } {
            scratch::<_, { ON_STACK / 32 }, _>(count, blank, run)
        } else {
            scratch::<_, { ON_STACK / 16 }, _>(count, blank, run)
        };

        connection.fill(Gf::ZERO);
        if let [first, rest @ ..] = connection {
            *first = constant_term;
            for_each_place::<S>(count, n.min(rest.len()), |i, place| rest[i] = entries.get(place));
        }
        length as usize
    })
}

/// Runs `n` steps from the first term and the later `entries`, which become Λ₁, Λ₂, …. Returns L
/// and Λ₀.
///
/// This form has no inversions and no inner products. Before step r, take the n - r coefficients of
/// Λ·sequence from r on, followed by Λ. The first is the discrepancy, and `current` is the rest.
/// `previous` is `current` as it was when L last grew, which lines it up with the multiple of x that
/// the correction needs. `state` holds both.
fn recur<S: Simd, const P: u32>(
    s: S,
    n: usize,
    first: Gf<P>,
    entries: &mut PackedSlice<'_, P>,
    state: &mut [[Packed<S, P>; 2]],
) -> (u64, Gf<P>) {
    kernel!(s, {
        let count = state.len();
        for (k, pair) in state.iter_mut().enumerate() {
            pair[0] = entries.load(s, k * S::BYTES);
        }
        let bytes = &mut [0; 128];
        let mut head = PackedSlice::new(bytes);
        head.set(0, first);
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
    })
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
