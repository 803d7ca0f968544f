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
    let Massey { c: connection, window, .. } = Massey::run(s, terms, order);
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

/// The state of the Berlekamp-Massey algorithm, without inversions, before term i.
struct Massey<S: Simd, const M: usize> {
    /// A multiple of the shortest recurrence of the terms so far.
    c: Vector<M>,
    /// Its order.
    length: u64,
    /// C before its order last grew, composed with x^\[1\] for each term since.
    b: Vector<M>,
    /// The discrepancy that it had then, squared as often.
    beta: Lanes<S, M>,
    /// sᵢ₋₁^\[1\], sᵢ₋₂^\[2\], and so on.
    window: Vector<M>,
}

impl<S: Simd, const M: usize> Massey<S, M> {
    /// Reads the first `2 * order` terms.
    fn run(s: S, terms: &Vector<M>, order: usize) -> Self {
        // Whole registers, so that no lane needs a mask. The extra coefficients stay zero.
        let len = (order + 1).next_multiple_of(S::WORDS);
        kernel!(s, {
            let [mut c, mut b, window] = [len; 3].map(Vector::zeroed);
            c.set(0, Wide::ONE);
            b.set(1, Wide::ONE);
            let mut state = Self { c, length: 0, b, beta: Lanes::splat(s, Wide::ONE), window };
            for i in 0..2 * order {
                let live = len.min(i + 3);
                let delta = state.discrepancy(s, live, terms.get(i));
                let due = Mask::less(state.length.wrapping_mul(2), i as u64 + 1);
                let grows = due & Mask::zero(delta.is_zero().first());
                state.correct(s, live, delta, grows);
                state.beta = Lanes::select(grows, delta, state.beta).square();
                state.length =
                    grows.select((i as u64 + 1).wrapping_sub(state.length), state.length);
            }
            state
        })
    }

    /// Takes the next term into the window, and returns Δ, the amount by which C misses it.
    fn discrepancy(&mut self, s: S, live: usize, term: Wide<M>) -> Lanes<S, M> {
        kernel!(s, {
            let (mut below, mut sum) = (Lanes::splat(s, term), Products::zero(s));
            for p in (0..live).step_by(S::WORDS) {
                let older = self.window.load(s, p);
                let entries = older.slide_up(below);
                sum.add_product(self.c.load(s, p), entries);
                self.window.store(p, entries.square());
                below = older;
            }
            sum.reduce().total()
        })
    }

    /// Replaces C by βC + ΔB, and B by x^\[1\] ∘ B, or by x^\[1\] ∘ C if the order grows.
    fn correct(&mut self, s: S, live: usize, delta: Lanes<S, M>, grows: Mask) {
        kernel!(s, {
            let mut below = Lanes::zero(s);
            for p in (0..live).step_by(S::WORDS) {
                let (c, b) = (self.c.load(s, p), self.b.load(s, p));
                let mut sum = Products::zero(s);
                sum.add_product(self.beta, c);
                sum.add_product(delta, b);
                self.c.store(p, sum.reduce());
                let squares = Lanes::select(grows, c, b).square();
                self.b.store(p, squares.slide_up(below));
                below = squares;
            }
        })
    }
}
