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
    // This form has no inversions and no inner products. Before step r of n, `current` is the n - r
    // coefficients of Λ·sequence from r on, followed by Λ, so its first entry is the discrepancy.
    // `previous` is the same for the Λ saved when L last grew, shifted into line.
    let n = sequence.len();
    // Entry i sits in register i mod `count`, so a shift by one entry moves lanes in only one.
    let count = (n + 1).div_ceil(S::BYTES);
    let places = || (0..S::BYTES).flat_map(|lane| (0..count).map(move |k| k * S::BYTES + lane));
    let mut entries = PackedVec::zero(count * S::BYTES);
    for (place, &term) in places().zip(sequence.iter().chain(&[Gf::ONE])) {
        entries.set(place, term);
    }

    let length = kernel!(s, {
        let mut state = Buffer::filled(count, [Packed::zero(s); 2]);
        let state = &mut state[..];
        for (k, pair) in state.iter_mut().enumerate() {
            *pair = [entries.load(s, k * S::BYTES); 2];
        }
        let lanes = s.load(&const { count_up() });
        let (mut last, mut last_lane) = (n % count, n / count);
        let (mut length, mut saved_discrepancy) = (0, Gf::ONE);

        for r in 0..n as u64 {
            // Λ₀ is about to move into the place of the last coefficient of the product.
            (last, last_lane) =
                if last == 0 { (count - 1, last_lane - 1) } else { (last - 1, last_lane) };
            let stale = lanes.equal::<u8>(s.splat(last_lane as u8));
            state[last][1] = Packed::select(stale, Packed::zero(s), state[last][1]);

            let discrepancy = state[0][0].first();
            let grow = !discrepancy.is_zero() & !Mask::less(r, 2 * length);
            let (keep, correct) =
                (Scaling::new(s, saved_discrepancy), Scaling::new(s, discrepancy));
            let wrapped = state[0][0].shift_down();
            for k in 0..count {
                let shifted = if k + 1 < count { state[k + 1][0] } else { wrapped };
                let [current, previous] = &mut state[k];
                *current = keep.times(shifted) + correct.times(*previous);
                *previous = Packed::select(s.splat(grow.word()), shifted, *previous);
            }
            saved_discrepancy = Gf::select(grow, discrepancy, saved_discrepancy);
            length = grow.select((r + 1).wrapping_sub(length), length);
        }

        for (k, pair) in state.iter().enumerate() {
            entries.store(k * S::BYTES, pair[0]);
        }
        length
    });

    connection.fill(Gf::ZERO);
    for (place, coefficient) in places().zip(connection) {
        *coefficient = entries.get(place);
    }
    length as usize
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
