//! A network's switches, and their encoding as control bits.

use crate::bits::{INDEX_BIT, Line, insert_zero};
use crate::{Register, Simd, kernel};

/// The largest network has 2^13 points.
const MAX_M: u32 = 13;

/// A network on 2^m points, which fill `LINES` lines, for m from 9 to 13. Its settings are secret.
///
/// It has 2m − 1 layers of switches, which join points at distance 1, 2, 4, …, 2^(m−1), …, 2, 1.
#[derive(Clone, Copy)]
pub struct Benes<const LINES: usize> {
    /// For each layer a bit per point, set at both ends of every crossed switch.
    crossed: [[Line; LINES]; 2 * MAX_M as usize - 1],
}

impl<const LINES: usize> Benes<LINES> {
    const M: u32 = degree(LINES * Line::BITS);

    /// The network that moves nothing.
    pub const STRAIGHT: Self = Self { crossed: [[Line::ZERO; LINES]; _] };
    /// The bytes of its control bits.
    pub const CONTROL_LEN: usize = control_len(Self::M);

    /// Reads control bits: layer by layer, a bit for each switch in the order of its lower point.
    ///
    /// Panics unless there are [`CONTROL_LEN`](Self::CONTROL_LEN) bytes.
    pub fn set<S: Simd>(&mut self, s: S, control_bits: &[u8]) {
        assert_eq!(control_bits.len(), Self::CONTROL_LEN, "wrong number of control bits");
        let layers = self.crossed.iter_mut().zip(distances(Self::M));
        for ((layer, k), bytes) in layers.zip(control_bits.chunks_exact(32 * LINES)) {
            expand(s, bytes, k, layer);
        }
    }

    /// Moves bit π(i) to place i.
    pub fn apply<S: Simd>(&self, s: S, bits: &mut [Line; LINES]) {
        for (layer, k) in self.crossed.iter().zip(distances(Self::M)) {
            switch(s, layer, k, bits);
        }
    }

    /// Moves bit i to place π(i).
    pub fn apply_inverse<S: Simd>(&self, s: S, bits: &mut [Line; LINES]) {
        for (layer, k) in self.crossed.iter().zip(distances(Self::M)).rev() {
            switch(s, layer, k, bits);
        }
    }
}

/// m, for a network of 2^m points.
pub(super) const fn degree(points: usize) -> u32 {
    let fits = points.is_power_of_two() && Line::BITS <= points && points <= 1 << MAX_M;
    assert!(fits, "a network has 2^9 to 2^13 points");
    points.ilog2()
}

pub(super) const fn control_len(m: u32) -> usize {
    (2 * m as usize - 1) << (m - 4)
}

/// The logarithm of each layer's distance.
pub(super) fn distances(m: u32) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
    (0..2 * m - 1).map(move |layer| layer.min(2 * m - 2 - layer))
}

/// Runs one layer of distance 2^k.
fn switch<S: Simd>(s: S, crossed: &[Line], k: u32, bits: &mut [Line]) {
    kernel!(s, {
        let parts = Line::parts::<S>();
        let within_register = (64 * S::WORDS).ilog2();
        if k < 6 {
            let lower = s.splat(!INDEX_BIT[k as usize]);
            for (line, crossed) in bits.iter_mut().zip(crossed) {
                for part in 0..parts {
                    let x = line.load(s, part);
                    let difference = (x ^ (x >> (1 << k))) & crossed.load(s, part) & lower;
                    line.store(part, x ^ difference ^ (difference << (1 << k)));
                }
            }
        } else if k < within_register {
            for (line, crossed) in bits.iter_mut().zip(crossed) {
                for part in 0..parts {
                    let x = line.load(s, part);
                    line.store(part, crossed.load(s, part).select(x.exchange(1 << (k - 5)), x));
                }
            }
        } else {
            for pair in 0..bits.len() * parts / 2 {
                let i = insert_zero(pair, k - within_register);
                let j = i + (1 << (k - within_register));
                let (x, y) = (bits[i / parts].load(s, i), bits[j / parts].load(s, j));
                let difference = (x ^ y) & crossed[i / parts].load(s, i);
                bits[i / parts].store(i, x ^ difference);
                bits[j / parts].store(j, y ^ difference);
            }
        }
    })
}

/// Copies each switch's bit to both of its points, which lie 2^k apart.
fn expand<S: Simd>(s: S, bytes: &[u8], k: u32, layer: &mut [Line]) {
    kernel!(s, {
        if k >= 6 {
            for (i, word) in bytes.as_chunks().0.iter().enumerate() {
                let lower = insert_zero(i, k - 6);
                for point in [lower, lower + (1 << (k - 6))] {
                    layer[point / 8][point % 8] = u64::from_le_bytes(*word);
                }
            }
            return;
        }
        for (line, bytes) in layer.iter_mut().zip(bytes.as_chunks::<32>().0) {
            for (word, half) in line.iter_mut().zip(bytes.as_chunks().0) {
                *word = u32::from_le_bytes(*half).into();
            }
        }
        for line in layer {
            for part in 0..Line::parts::<S>() {
                let mut x = line.load(s, part);
                for j in (0..5).rev() {
                    if j >= k {
                        x = (x | x << (1 << j)) & s.splat(!INDEX_BIT[j as usize]);
                    }
                }
                line.store(part, x | x << (1 << k));
            }
        }
    })
}
