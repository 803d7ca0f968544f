//! Fedorenko and Trifonov's [decomposition](crate::affine), on 512 points at a time.
//!
//! A point is the sum of a part that its word of lanes fixes and a part that its place in the word
//! fixes. So A_i there is one value for the word, plus a pattern of 64 that all words share. The
//! blocks are taken in Gray-code order, which changes the words' values by one addition.

use core::array;

use codekem_gf::bits::{Line, transpose};
use codekem_gf::fft::Fft;
use codekem_gf::sliced::{Planes, Sliced};
use codekem_gf::{Buffer, Gf, Simd, kernel};

use super::bitmap::record_zeros;
use crate::Order;
use crate::affine::{Decomposition, gray};

/// Eight of the A_i, numbered k.
#[derive(Clone, Copy, Default)]
struct Affine<const P: u32> {
    /// Word k is L_k on the first 64 points.
    patterns: Sliced<P>,
    /// The low m bits of word k of line b are L_k at the point numbered 2^b.
    images: [Line; 16],
    /// The low m bits of line k's words are A_k at the first point of each word of the block.
    starts: [Line; 8],
}

impl<const P: u32> Affine<P> {
    /// Flips bit `b` of the points' numbers, in the words where `words` has ones.
    #[inline(always)]
    fn flip<S: Simd>(&mut self, s: S, b: usize, words: Line) {
        for (starts, &image) in self.starts.iter_mut().zip(self.images[b].iter()) {
            for part in 0..Line::parts::<S>() {
                starts.store(part, starts.load(s, part) ^ (s.splat(image) & words.load(s, part)));
            }
        }
    }
}

pub fn search<S: Simd, const P: u32>(
    s: S,
    order: Order,
    sigma: &[Gf<P>],
    wanted: &dyn Fn(usize) -> bool,
    bitmap: &mut [u64],
) {
    let sigma = Decomposition(sigma);
    let mut groups = tabulate(s, order, sigma);
    kernel!(s, {
        for step in 0..Fft::<P>::LEN {
            if step > 0 {
                let bit = (Line::BITS * step).trailing_zeros() as usize;
                for group in groups.iter_mut() {
                    group.flip(s, bit, Line([u64::MAX; 8]));
                }
            }
            let block = gray(step);
            if wanted(block) {
                let values = evaluate(s, &groups, sigma, &order.block(s, block));
                record_zeros(s, &values, block, bitmap);
            }
        }
    })
}

/// The polynomial's values on the current block, by Horner's rule in Y⁵.
#[inline(always)]
fn evaluate<S: Simd, const P: u32>(
    s: S,
    groups: &[Affine<P>],
    sigma: Decomposition<P>,
    y: &Sliced<P>,
) -> Sliced<P> {
    let lanes = Gf::<P>::ORDER;
    let (mut y3, mut y5, mut values) = (*y, *y, Sliced::ZERO);
    y5.square_repeatedly(s, 1);
    y3.mul_first(s, &y5, lanes);
    y5.mul_first(s, &y3, lanes);
    values.add_scalar(s, sigma.cubic());
    y3.mul_first(s, &values, lanes);

    values = Sliced::ZERO;
    for i in (0..sigma.groups()).rev() {
        let (group, k) = (&groups[i / 8], i % 8);
        if i + 1 < sigma.groups() {
            values.mul_first(s, &y5, lanes);
        }
        for part in 0..Sliced::<P>::parts::<S>(lanes) {
            let pattern = Planes::from_fn(s, |plane| s.splat(group.patterns.planes[plane][k]));
            let affine = pattern + Planes::broadcast(s, group.starts[k].load(s, part));
            values.store(part, values.load(s, part) + affine);
        }
    }
    for part in 0..Line::parts::<S>() {
        values.store(part, values.load(s, part) + y3.load(s, part));
    }
    values
}

/// Every A_i, at the first block.
fn tabulate<S: Simd, const P: u32>(
    s: S,
    order: Order,
    sigma: Decomposition<P>,
) -> Buffer<Affine<P>> {
    kernel!(s, {
        let first_block = order.block(s, 0);
        let basis = Sliced::from_elements(s, &order.basis());
        let mut groups = Buffer::<Affine<P>>::zeroed(sigma.groups().div_ceil(8));
        for (group, first) in groups.iter_mut().zip((0..).step_by(8)) {
            let linear: [_; 8] = array::from_fn(|k| sigma.linear(first + k));
            let linear = &linear[..(sigma.groups() - first).min(8)];
            group.patterns = apply(s, linear, &first_block);

            let images = apply(s, linear, &basis);
            for part in 0..Sliced::<P>::parts::<S>(64 * linear.len()) {
                let mut rows = images.load(s, part).planes;
                transpose(s, &mut rows);
                group.images.iter_mut().zip(rows).for_each(|(line, row)| line.store(part, row));
            }

            group.starts = array::from_fn(|k| Line([sigma.constant(first + k).bits().into(); 8]));
            for b in 0..3 {
                let words = array::from_fn(|word| ((word >> b & 1) as u64).wrapping_neg());
                group.flip(s, 6 + b, Line(words));
            }
        }
        groups
    })
}

/// In each word, one linearised polynomial at the first 64 of `points`.
fn apply<S: Simd, const P: u32>(s: S, linear: &[[Gf<P>; 4]], points: &Sliced<P>) -> Sliced<P> {
    kernel!(s, {
        let mut sum = Sliced::ZERO;
        let mut power = Sliced { planes: points.planes.map(|plane| Line([plane[0]; 8])) };
        for j in 0..4 {
            let (mut coefficients, mut term) = (Line::ZERO, Sliced::ZERO);
            for (word, linear) in coefficients.iter_mut().zip(linear) {
                *word = linear[j].bits().into();
            }
            let lanes = 64 * linear.len();
            for part in 0..Sliced::<P>::parts::<S>(lanes) {
                term.store(part, Planes::broadcast(s, coefficients.load(s, part)));
            }
            term.mul_first(s, &power, lanes);
            for part in 0..Sliced::<P>::parts::<S>(lanes) {
                sum.store(part, sum.load(s, part) + term.load(s, part));
                power.store(part, power.load(s, part).square());
            }
        }
        sum
    })
}
