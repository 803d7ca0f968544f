//! The public key: the parity-check matrix (A | B) in the systematic form (I | A⁻¹B). This is the
//! specification's MatGen.
//!
//! Only A is eliminated, so a failed attempt never computes B; and B is made and multiplied a strip
//! at a time, so it never exists whole. A is padded at the top left, with an identity block, to a
//! multiple of 64. Its last 32 pivots then lie in the last panel for every size.

use alloc::vec;
use alloc::vec::Vec;

use codekem_gf::bits::Line;
use codekem_gf::ct::declassify;
use codekem_gf::matrix::{BitMatrix, Elimination, Multiplier, Search};
use codekem_gf::sliced::Sliced;
use codekem_gf::{Buffer, Gf, Mask, Register, Simd, kernel};

use crate::params::{DIAGONAL_PIVOTS, Form, Size};

/// The public key and its pivots, if the matrix has the form asked for. The support is rearranged
/// so that the pivots come first.
pub(crate) fn public_key<S: Simd, const P: u32>(
    s: S,
    size: &Size,
    form: Form,
    g: &[Gf<P>],
    support: &mut [Gf<P>],
) -> Option<(Vec<u8>, u64)> {
    let (mut inverse, pivots) = invert_left_block(s, size.rows(), form, g, support)
        .map(|(inverse, pivots)| (Multiplier::new(s, &inverse), pivots))?;
    let (height, len) = (size.rows().next_multiple_of(64), size.row_len());
    let padding = height - size.rows();

    let mut public = vec![0; size.rows() * len];
    let (mut strip, mut product) = (Buffer::zeroed(height), Buffer::<Line>::zeroed(height));
    for (i, columns) in support[size.rows()..size.n].chunks(Line::BITS).enumerate() {
        parity_checks(s, g, 0, columns, &mut strip[padding..]);
        product.fill(Line::ZERO);
        inverse.add_product(&strip, &mut product, 0..columns.len().div_ceil(64));
        kernel!(s, {
            for (row, line) in public.chunks_exact_mut(len).zip(&product[padding..]) {
                let bytes = line.map(u64::to_le_bytes);
                match row[64 * i..].first_chunk_mut::<64>() {
                    Some(whole) => whole.copy_from_slice(bytes.as_flattened()),
                    None => row[64 * i..].copy_from_slice(&bytes.as_flattened()[..len % 64]),
                }
            }
        });
    }
    // This is the public key.
    declassify(&mut public[..]);
    Some((public, pivots))
}

fn invert_left_block<S: Simd, const P: u32>(
    s: S,
    rows: usize,
    form: Form,
    g: &[Gf<P>],
    support: &mut [Gf<P>],
) -> Option<(BitMatrix, u64)> {
    let size = rows.next_multiple_of(64);
    let (padding, spare) = (size - rows, if form == Form::SemiSystematic { 32 } else { 0 });
    let mut columns = Buffer::zeroed(size + spare);
    columns[padding..].copy_from_slice(&support[..rows + spare]);
    let mut block = BitMatrix::from_strips(size, size + spare, |i, lines| {
        let columns = &columns[i * Line::BITS..columns.len().min((i + 1) * Line::BITS)];
        parity_checks(s, g, if i == 0 { padding } else { 0 }, columns, &mut lines[padding..]);
    });
    (0..padding).for_each(|i| block.set(i, i, true));

    // The padding has no pivot to look for, and the rest behaves as a random matrix.
    let mut elimination = Elimination::new(s, block, Search::NearFirst);
    let mut pivots = DIAGONAL_PIVOTS;
    if form == Form::SemiSystematic {
        elimination.eliminate_until(size - 64);
        pivots = move_pivots_left(s, &mut elimination, &mut support[rows - 32..rows + 32]);
    }
    elimination.eliminate_until(size);
    // In key generation a failed attempt is discarded whole; an imported key that fails is refused.
    if !elimination.has_all_pivots().declassify() {
        return None;
    }
    Some((elimination.inverse(), pivots))
}

/// Writes bit b of αⱼⁱ/g(αⱼ) to row im + b and column j, for each j from `first` on.
fn parity_checks<S: Simd, const P: u32>(
    s: S,
    g: &[Gf<P>],
    first: usize,
    alphas: &[Gf<P>],
    rows: &mut [Line],
) {
    kernel!(s, {
        let alpha = Sliced::from_elements(s, alphas);
        let mut entry = alpha.evaluate(s, g).inverse(s);
        entry.retain(s, &Line::ones(first, alphas.len()));
        for planes in rows.chunks_exact_mut(Gf::<P>::DEGREE) {
            for (row, plane) in planes.iter_mut().zip(&entry.planes) {
                (0..Line::parts::<S>()).for_each(|part| row.store(part, plane.load(s, part)));
            }
            entry.mul_first(s, &alpha, alphas.len());
        }
    })
}

/// With one panel left to eliminate, finds the last 32 pivots in the last 64 columns, moves them
/// and their support elements to the left of those columns, and returns a bit for each.
///
/// If the pivots are not there to be found, the last panel stays singular.
fn move_pivots_left<S: Simd, const P: u32>(
    s: S,
    elimination: &mut Elimination<S>,
    support: &mut [Gf<P>],
) -> u64 {
    let size = elimination.matrix().rows();
    let w = size / 64 - 1;
    let window =
        |matrix: &BitMatrix, row| matrix.word(row, w) >> 32 | matrix.word(row, w + 1) << 32;
    kernel!(s, {
        let (matrix, mut fixed, mut movable) = (elimination.matrix(), [0; 64], [0; 64]);
        for (i, row) in (size - 64..size).enumerate() {
            (fixed[i], movable[i]) = (matrix.word(row, w), window(matrix, row));
        }
        for j in 0..32 {
            eliminate_column(&mut fixed[j..], &mut movable[j..], 1 << j);
        }
        let mut pivots = [0u64; 32];
        for (i, pivot) in pivots.iter_mut().enumerate() {
            let occupied = movable[32 + i..].iter().fold(0, |any, row| any | row);
            *pivot = occupied & occupied.wrapping_neg();
            eliminate_column(&mut movable[32 + i..], &mut fixed[32 + i..], *pivot);
        }

        for (i, &pivot) in pivots.iter().enumerate() {
            for j in i + 1..64 {
                let (chosen, a, b) = (Mask::bit(pivot, j as u32), support[i], support[j]);
                (support[i], support[j]) = (Gf::select(chosen, b, a), Gf::select(chosen, a, b));
            }
        }
        for first in (0..size).step_by(8) {
            let mut words = Line(core::array::from_fn(|i| window(elimination.matrix(), first + i)));
            for part in 0..Line::parts::<S>() {
                let (rows, mut moved) = (words.load(s, part), s.zero());
                for (i, &pivot) in pivots.iter().enumerate() {
                    moved |=
                        !(rows & s.splat(pivot)).equal::<u64>(s.zero()) & s.splat(1u64 << 32 << i);
                }
                words.store(part, moved);
            }
            for (i, moved) in words.0.into_iter().enumerate() {
                let kept = elimination.matrix().word(first + i, w) & u64::from(u32::MAX);
                elimination.set_word(first + i, w, kept | moved);
            }
        }
        pivots.iter().fold(0, |all, pivot| all | pivot)
    })
}

/// Gives the first row a one in the secret `column` if any row has one, and clears it below. Each
/// row operation is repeated on `others`.
#[inline(always)]
fn eliminate_column(rows: &mut [u64], others: &mut [u64], column: u64) {
    let len = rows.len();
    let mut add = |to: usize, from: usize, wanted: fn(Mask) -> Mask| {
        let mask = wanted(Mask::nonzero(rows[to] & column)).word();
        rows[to] ^= rows[from] & mask;
        others[to] ^= others[from] & mask;
    };
    (1..len).for_each(|i| add(0, i, |has| !has));
    (1..len).for_each(|i| add(i, 0, |has| has));
}
