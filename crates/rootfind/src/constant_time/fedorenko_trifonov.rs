//! Fedorenko and Trifonov's [decomposition](crate::affine), on 512 points at a time.
//!
//! A point is the sum of a part that its word of lanes fixes and a part that its place in the word
//! fixes. So A_i there is one value for the word, plus a pattern of 64 that all words share. The
//! blocks are taken in Gray-code order, which changes the words' values by one addition.

use core::array;

use codekem_gf::bits::{Line, transpose};
use codekem_gf::sliced::{Planes, Sliced};
use codekem_gf::{Buffer, Gf, Simd, kernel};

use super::record_zeros;
use crate::Order;
use crate::affine::{Decomposition, gray};
use crate::fft::Fft;
use crate::product::multiply;

/// One A_i.
#[derive(Clone, Copy, Default)]
struct Affine {
    /// Its value at the first point of each word of the current block.
    starts: Line,
    /// The planes of L_i on the first 64 points.
    pattern: [u64; 16],
    /// L_i at the point numbered 2^b, for each b.
    images: [u16; 16],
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
                    let image = u64::from(group.images[bit]);
                    group.starts.iter_mut().for_each(|start| *start ^= image);
                }
            }
            let block = gray(step);
            if wanted(block) {
                let values = evaluate(s, &groups, sigma.cubic(), &order.block(s, block));
                record_zeros(s, &values, block, bitmap);
            }
        }
    })
}

/// The polynomial's values on the current block, by Horner's rule in Y⁵.
#[inline(always)]
fn evaluate<S: Simd, const P: u32>(
    s: S,
    groups: &[Affine],
    cubic: Gf<P>,
    y: &Sliced<P>,
) -> Sliced<P> {
    let lanes = Gf::<P>::ORDER;
    let (mut y3, mut y5, mut values) = (*y, *y, Sliced::ZERO);
    y5.square_repeatedly(s, 1);
    multiply(s, &mut y3, &y5, lanes);
    multiply(s, &mut y5, &y3, lanes);
    values.add_scalar(s, cubic);
    multiply(s, &mut y3, &values, lanes);

    values = Sliced::ZERO;
    for (i, group) in groups.iter().rev().enumerate() {
        if i > 0 {
            multiply(s, &mut values, &y5, lanes);
        }
        for part in 0..Sliced::<P>::parts::<S>(lanes) {
            let pattern = Planes::from_fn(s, |plane| s.splat(group.pattern[plane]));
            let affine = pattern + Planes::broadcast(s, group.starts.load(s, part));
            values.store(part, values.load(s, part) + affine);
        }
    }
    for part in 0..Line::parts::<S>() {
        values.store(part, values.load(s, part) + y3.load(s, part));
    }
    values
}

/// Every A_i, at the first block. Eight are made at once, one in each word.
fn tabulate<S: Simd, const P: u32>(s: S, order: Order, sigma: Decomposition<P>) -> Buffer<Affine> {
    kernel!(s, {
        let first_word: Sliced<P> = order.block(s, 0);
        let basis = Sliced::from_elements(s, &order.basis::<P>());
        let mut groups = Buffer::<Affine>::zeroed(sigma.groups());
        for (chunk, first) in groups.chunks_mut(8).zip((0..).step_by(8)) {
            let linear: [_; 8] = array::from_fn(|word| sigma.linear(first + word));
            let patterns = apply(s, &linear[..chunk.len()], &first_word);
            let mut images = apply(s, &linear[..chunk.len()], &basis).planes;
            for part in 0..Sliced::<P>::parts::<S>(64 * chunk.len()) {
                let mut rows = [s.zero(); 16];
                (0..16).for_each(|b| rows[b] = images[b].load(s, part));
                transpose(s, &mut rows);
                (0..16).for_each(|b| images[b].store(part, rows[b]));
            }

            for (word, group) in chunk.iter_mut().enumerate() {
                group.pattern = array::from_fn(|plane| patterns.planes[plane][word]);
                group.images = array::from_fn(|b| images[b][word] as u16);
                group.starts[0] = sigma.constant(first + word).bits().into();
                for k in 1..8usize {
                    let image = group.images[(64 * k).trailing_zeros() as usize];
                    group.starts[k] = group.starts[k & (k - 1)] ^ u64::from(image);
                }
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
            multiply(s, &mut term, &power, lanes);
            for part in 0..Sliced::<P>::parts::<S>(lanes) {
                sum.store(part, sum.load(s, part) + term.load(s, part));
                power.store(part, power.load(s, part).square());
            }
        }
        sum
    })
}
