//! The part of a decoder that comes before root finding.

use codekem_testkit::FastRng;

use crate::{F, Locator, N, T};

/// The locator that Berlekamp and Massey's algorithm finds from 2t Reed-Solomon syndromes, for
/// errors of random values at these positions. Up to weight t, its roots are the positions; above
/// that it has degree t and few roots.
pub fn locator(positions: &[usize], rng: &mut FastRng) -> Locator {
    let mut syndromes = [F::ZERO; 2 * T];
    for &position in positions {
        let mut term = F::truncate(1 + rng.below(N - 1) as u16);
        for syndrome in &mut syndromes {
            *syndrome += term;
            term *= F::truncate(position as u16);
        }
    }

    let mut recurrence = [F::ZERO; 2 * T + 1];
    recurrence[0] = F::ONE;
    let (mut length, mut previous) = (0, recurrence);
    for step in 0..2 * T {
        previous.rotate_right(1);
        let discrepancy: F = (0..=length).map(|i| recurrence[i] * syndromes[step - i]).sum();
        let next = std::array::from_fn(|i| recurrence[i] + discrepancy * previous[i]);
        if discrepancy != F::ZERO && 2 * length <= step {
            let scale = discrepancy.inverse();
            (length, previous) = (step + 1 - length, recurrence.map(|c| c * scale));
        }
        recurrence = next;
    }

    let degree = length.min(T);
    std::array::from_fn(|i| if i <= degree { recurrence[degree - i] } else { F::ZERO })
}
