//! Evaluation through affine polynomials, alone and with division (the paper's sections 4.3, 4.4).
//!
//! Each run of 64 Gray-code words is one word of a bitmap. The walk takes such a batch at each
//! step, so that the look-ups of its points overlap.

use alloc::vec::Vec;
use core::array;

use codekem_gf::Gf;

use super::logs::{Log, Tables};
use crate::Hybrid;
use crate::affine::{Decomposition, gray};
use crate::roots::{Roots, Support};

const LOW_BITS: usize = 6;
const BATCH: usize = 1 << LOW_BITS;

/// The logarithms of powers of the points, which do not depend on the polynomial.
#[derive(Clone)]
pub struct Powers<const P: u32> {
    /// y³ and y⁵ on each batch.
    odd: Vec<[[Log<P>; BATCH]; 2]>,
    /// y, y², y⁴ and y⁸ for each y = z^b.
    conjugates: Vec<[Log<P>; 4]>,
}

impl<const P: u32> Powers<P> {
    pub fn new(tables: &Tables<P>) -> Self {
        let log = |y: usize| tables.log(Gf::truncate(y as u16));
        let odd = (0..Roots::<P>::WORDS).map(|batch| {
            let y: [_; BATCH] = array::from_fn(|k| log(batch * BATCH + k));
            [y.map(|y| y * y * y), y.map(|y| y * y * y * y * y)]
        });
        let conjugates = (0..Gf::<P>::DEGREE)
            .map(|b| array::from_fn(|j| (0..j).fold(log(1 << b), |y, _| y * y)));
        Self { odd: odd.collect(), conjugates: conjugates.collect() }
    }
}

/// One A_i.
struct Affine<const P: u32> {
    /// Its values on the current batch.
    values: [Gf<P>; BATCH],
    /// L_i(z^b) for each bit b.
    images: [Gf<P>; 16],
}

/// A walk over the support, which can be resumed with another polynomial.
pub struct Walk<'a, const P: u32> {
    tables: &'a Tables<P>,
    powers: &'a Powers<P>,
    support: &'a [u64],
    step: usize,
    /// How many elements of the support lie ahead.
    remaining: usize,
    groups: Vec<Affine<P>>,
}

impl<'a, const P: u32> Walk<'a, P> {
    pub fn new(tables: &'a Tables<P>, powers: &'a Powers<P>, support: &'a Support<P>) -> Self {
        let (support, remaining) = (support.members().as_words(), support.len());
        Self { tables, powers, support, step: 0, remaining, groups: Vec::new() }
    }

    /// Finds the roots of `sigma` in the rest of the support.
    pub fn finish(mut self, sigma: &[Gf<P>], roots: &mut Roots<P>) {
        let cubic = self.prepare(sigma);
        while let Some((batch, zeros)) = self.advance(cubic) {
            roots.as_words_mut()[batch] = zeros;
        }
    }

    /// Finds roots and divides them out until the degree is at most b, and returns the quotient.
    /// If the support ends first, every root in it has been found and there is nothing to return.
    pub fn reduce(
        &mut self,
        sigma: &[Gf<P>],
        Hybrid { a, b }: Hybrid,
        roots: &mut Roots<P>,
    ) -> Option<Vec<Gf<P>>> {
        let (mut sigma, mut found) = (sigma.to_vec(), Vec::new());
        while sigma.len() - 1 > b.into() {
            // A degree of 5k + 4 is the highest that k + 1 affine polynomials hold.
            let len = sigma.len().saturating_sub((5 * usize::from(a)).max(1)) / 5 * 5;
            let wanted = sigma.len() - len.max(usize::from(b) + 1);
            if found.len() < wanted {
                let cubic = self.prepare(&sigma);
                while found.len() < wanted {
                    let (batch, mut zeros) = self.advance(cubic)?;
                    roots.as_words_mut()[batch] = zeros;
                    while zeros != 0 {
                        let root = batch * BATCH + zeros.trailing_zeros() as usize;
                        found.push(Gf::truncate(root as u16));
                        zeros &= zeros - 1;
                    }
                }
            }
            let spare = found.len() - wanted;
            self.tables.deflate(&mut sigma, &found[spare..]);
            found.truncate(spare);
        }
        Some(sigma)
    }

    /// Tabulates the A_i and their values on the current batch. Returns the coefficient of Y³.
    fn prepare(&mut self, sigma: &[Gf<P>]) -> Log<P> {
        let (tables, sigma) = (self.tables, Decomposition(sigma));
        let first = gray(self.step) * BATCH;
        self.groups.clear();
        self.groups.extend((0..sigma.groups()).map(|i| {
            let linear = sigma.linear(i).map(|c| tables.log(c));
            let mut images = [Gf::ZERO; 16];
            let mut values = [sigma.constant(i); BATCH];
            for (b, conjugates) in self.powers.conjugates[..Gf::<P>::DEGREE].iter().enumerate() {
                images[b] = (0..4).map(|j| tables.mul_nll(linear[j], conjugates[j])).sum();
                values[0] += if first >> b & 1 == 1 { images[b] } else { Gf::ZERO };
            }
            for b in 0..LOW_BITS {
                for k in 0..1 << b {
                    values[(1 << b) + k] = values[k] + images[b];
                }
            }
            Affine { values, images }
        }));
        tables.log(sigma.cubic())
    }

    /// Takes one step, unless the support has ended. Returns the batch's number and its roots.
    fn advance(&mut self, cubic: Log<P>) -> Option<(usize, u64)> {
        if self.remaining == 0 {
            return None;
        }
        let batch = gray(self.step);
        let members = self.support[batch];
        let zeros = if members == 0 { 0 } else { self.zeros(cubic, batch) & members };
        self.remaining -= members.count_ones() as usize;
        self.step += 1;
        if self.remaining > 0 {
            for group in &mut self.groups {
                let image = group.images[LOW_BITS + self.step.trailing_zeros() as usize];
                group.values.iter_mut().for_each(|value| *value += image);
            }
        }
        Some((batch, zeros))
    }

    /// Where the polynomial vanishes on the current batch, by Horner's rule in Y⁵.
    fn zeros(&self, cubic: Log<P>, batch: usize) -> u64 {
        let (tables, [y3, y5]) = (self.tables, &self.powers.odd[batch]);
        let (top, lower) = self.groups.split_last().expect("the polynomial is not zero");
        let mut sum = top.values;
        for group in lower.iter().rev() {
            for k in 0..BATCH {
                sum[k] = tables.mul_nln(y5[k], sum[k]) + group.values[k];
            }
        }
        (0..BATCH)
            .rfold(0, |zeros, k| zeros << 1 | u64::from(sum[k] == tables.mul_nll(cubic, y3[k])))
    }
}
