//! Skew linear recurrences, Σ Cₚ·sᵢ₋ₚ^\[p\] = 0, in constant time.
//!
//! The terms sᵢ = Σ eⱼ·hⱼ^\[i\] of a word e of rank r obey one of order r: C is the linearised
//! polynomial whose roots are the span of e.

use codekem_gf::wide::{Lanes, Products, Vector, Wide};
use codekem_gf::{Mask, Register, Simd, kernel};

/// The `count` terms that follow `terms`, if the whole sequence obeys a recurrence of the given
/// order or less. Otherwise they are arbitrary. At least `2 * order` terms must be given.
pub(crate) fn extend<S: Simd, const M: usize>(
    s: S,
    terms: &Vector<M>,
    order: usize,
    count: usize,
) -> Vector<M> {
    let (connection, window) = berlekamp_massey(s, terms, order);
    // C₀ is a product of non-zero discrepancies. Divided by it, C gives each term from the window.
    let mut taps = Vector::zeroed(order);
    taps.copy_from(0, &connection, 1, order);
    taps.scale(s, connection.get(0).inverse_on(s));

    kernel!(s, {
        let (mut window, mut extension) = (window, Vector::zeroed(count));
        for i in 2 * order..terms.len() + count {
            let mut below = match i.checked_sub(terms.len()) {
                None => Lanes::splat(s, terms.get(i)),
                Some(place) => {
                    let mut sum = Products::zero(s);
                    for p in (0..order).step_by(S::WORDS) {
                        sum.add_product(taps.load(s, p), window.load(s, p));
                    }
                    let term = sum.reduce().total();
                    extension.set(place, term.first());
                    term
                }
            };
            for p in (0..order).step_by(S::WORDS) {
                let older = window.load(s, p);
                window.store(p, older.slide_up(below).square());
                below = older;
            }
        }
        extension
    })
}

/// A multiple of the shortest recurrence C of the first `2 * order` terms, without inversions.
///
/// It also returns the *window* on the next term i, which is sᵢ₋₁^\[1\], sᵢ₋₂^\[2\], and so on.
fn berlekamp_massey<S: Simd, const M: usize>(
    s: S,
    terms: &Vector<M>,
    order: usize,
) -> (Vector<M>, Vector<M>) {
    // Whole registers, so that no lane needs a mask. The extra coefficients stay zero.
    let len = (order + 1).next_multiple_of(S::WORDS);
    kernel!(s, {
        let (mut c, mut window) = (Vector::zeroed(len), Vector::zeroed(len));
        // B is C before its length last changed and `beta` is its discrepancy, both composed with
        // x^[1] for each step since.
        let (mut b, mut beta) = (Vector::zeroed(len), Lanes::splat(s, Wide::ONE));
        c.set(0, Wide::ONE);
        b.set(1, Wide::ONE);
        let mut length = 0u64;
        for i in 0..2 * order {
            let live = len.min(i + 3);
            let (mut below, mut sum) = (Lanes::splat(s, terms.get(i)), Products::zero(s));
            for p in (0..live).step_by(S::WORDS) {
                let older = window.load(s, p);
                let entries = older.slide_up(below);
                sum.add_product(c.load(s, p), entries);
                window.store(p, entries.square());
                below = older;
            }
            let delta = sum.reduce().total();

            let due = Mask::less(length.wrapping_mul(2), i as u64 + 1);
            let grows = due & Mask::zero(delta.is_zero().first());
            let mut below = Lanes::zero(s);
            for p in (0..live).step_by(S::WORDS) {
                let (old_c, old_b) = (c.load(s, p), b.load(s, p));
                let mut sum = Products::zero(s);
                sum.add_product(beta, old_c);
                sum.add_product(delta, old_b);
                c.store(p, sum.reduce());
                let squares = Lanes::select(grows, old_c, old_b).square();
                b.store(p, squares.slide_up(below));
                below = squares;
            }
            beta = Lanes::select(grows, delta, beta).square();
            length = grows.select((i as u64 + 1).wrapping_sub(length), length);
        }
        (c, window)
    })
}
