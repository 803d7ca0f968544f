//! Beneš networks, which apply a secret permutation to a string of bits.
//!
//! ```
//! use codekem_gf::benes::{Benes, TieBreak};
//! use codekem_gf::{Backend, bits::Line, dispatch};
//!
//! let rotation: Vec<u16> = (0..512).map(|i| (i + 1) % 512).collect();
//! let mut bits = [Line([0b100, 0, 0, 0, 0, 0, 0, 0])];
//! dispatch!(Backend::best(), |s| {
//!     Benes::route(s, &rotation, TieBreak::FirstLayer).apply(s, &mut bits)
//! });
//! assert_eq!(bits[0][0], 0b010);
//! ```

mod route;

pub use route::TieBreak;

use crate::bits::{INDEX_BIT, Line, insert_zero};
use crate::{Buffer, Register, Simd, kernel};

/// A network on 2^m points, for m from 9 to 15. Its settings are secret.
///
/// It has 2m − 1 layers of switches, which join points at distance 1, 2, 4, …, 2^(m−1), …, 2, 1.
#[derive(Clone, Debug)]
pub struct Benes {
    /// A whole word, since padding would carry secrets from the stack to a key's heap block.
    m: usize,
    /// For each layer a bit per point, set at both ends of every crossed switch.
    crossed: Buffer<Line>,
}

impl Benes {
    /// The bytes of control bits for 2^m points.
    pub const fn control_len(m: u32) -> usize {
        (2 * m as usize - 1) << (m - 4)
    }

    fn straight(m: u32) -> Self {
        assert!((9..=15).contains(&m), "a network has 2^9 to 2^15 points");
        Self { m: m as usize, crossed: Buffer::zeroed((2 * m as usize - 1) << (m - 9)) }
    }

    /// The logarithm of each layer's distance.
    fn distances(m: u32) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        (0..2 * m - 1).map(move |layer| layer.min(2 * m - 2 - layer))
    }

    /// Reads control bits: layer by layer, a bit for each switch in the order of its lower point.
    ///
    /// Panics unless there are [`control_len(m)`](Self::control_len) bytes.
    pub fn from_control_bits<S: Simd>(s: S, m: u32, bytes: &[u8]) -> Self {
        let mut network = Self::straight(m);
        assert_eq!(bytes.len(), Self::control_len(m), "wrong number of control bits");
        let layers = network.crossed.chunks_exact_mut(1 << (m - 9));
        for ((layer, bytes), k) in
            layers.zip(bytes.chunks_exact(1 << (m - 4))).zip(Self::distances(m))
        {
            kernel!(s, expand(s, bytes, k, layer));
        }
        network
    }

    /// Writes the control bits. Panics unless there are [`control_len(m)`](Self::control_len) bytes.
    pub fn write_control_bits(&self, bytes: &mut [u8]) {
        let m = self.m as u32;
        assert_eq!(bytes.len(), Self::control_len(m), "wrong number of control bits");
        let layers = self.crossed.chunks_exact(1 << (m - 9));
        for ((layer, bytes), k) in
            layers.zip(bytes.chunks_exact_mut(1 << (m - 4))).zip(Self::distances(m))
        {
            compress(layer, k, bytes);
        }
    }

    /// Moves bit π(i) to place i. Panics unless there are 2^m bits.
    pub fn apply<S: Simd>(&self, s: S, bits: &mut [Line]) {
        for (layer, k) in self.layers(bits.len()) {
            switch(s, layer, k, bits);
        }
    }

    /// Moves bit i to place π(i). Panics unless there are 2^m bits.
    pub fn apply_inverse<S: Simd>(&self, s: S, bits: &mut [Line]) {
        for (layer, k) in self.layers(bits.len()).rev() {
            switch(s, layer, k, bits);
        }
    }

    fn layers(&self, lines: usize) -> impl DoubleEndedIterator<Item = (&[Line], u32)> {
        assert_eq!(lines, 1 << (self.m - 9), "the bits do not fit the network");
        self.crossed.chunks_exact(lines).zip(Self::distances(self.m as u32))
    }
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
#[inline(always)]
fn expand<S: Simd>(s: S, bytes: &[u8], k: u32, layer: &mut [Line]) {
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
}

/// The inverse of [`expand`].
fn compress(layer: &[Line], k: u32, bytes: &mut [u8]) {
    if k >= 6 {
        for (i, word) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
            let lower = insert_zero(i, k - 6);
            *word = layer[lower / 8][lower % 8].to_le_bytes();
        }
        return;
    }
    for (word, half) in layer.iter().flat_map(|line| line.0).zip(bytes.as_chunks_mut().0) {
        let mut x = word & !INDEX_BIT[k as usize];
        for j in k as usize..5 {
            x = (x | x >> (1 << j)) & !INDEX_BIT[j + 1];
        }
        *half = (x as u32).to_le_bytes();
    }
}
