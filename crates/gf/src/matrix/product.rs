//! The matrix product, as linear maps on bytes.
//!
//! Transposing eight rows of the right factor (a *band*) turns each of their columns into a byte.
//! An 8×8 block of the left factor is then one map applied to every byte of the band. Band b of a
//! 64-row tile is its rows b, b + 8, b + 16, …, which lets one transposition prepare a whole tile.

use core::ops::Range;

use super::bit_matrix::BitMatrix;
use crate::bits::{Line, transpose};
use crate::{Buffer, Simd, kernel};

impl BitMatrix {
    /// The product `self · right`.
    pub fn mul<S: Simd>(&self, s: S, right: &Self) -> Self {
        assert_eq!(self.columns, right.rows, "the dimensions do not match");
        let mut product = Self::zero(self.rows, right.columns);
        let mut left = Multiplier::new(s, self);
        for (index, words) in right.strips_from(0) {
            left.add_product(right.strip(index), product.strip_mut(index), words);
        }
        product
    }
}

/// A matrix prepared to be the left factor of any number of products.
pub struct Multiplier<S: Simd> {
    factor: Factor<S>,
    bands: Bands<S>,
}

impl<S: Simd> Multiplier<S> {
    /// Prepares `matrix`.
    pub fn new(s: S, matrix: &BitMatrix) -> Self {
        let (height, depth) = (matrix.rows.div_ceil(64), matrix.columns.div_ceil(64));
        Self {
            factor: Factor::new(s, height, depth, |i, w| matrix.tile(i, w)),
            bands: Bands::new(s),
        }
    }

    /// Adds the matrix times the strip `right` to the strip `sum`, in at least the given words of
    /// each line. Panics unless the strips have the heights that [`BitMatrix`] would give them,
    /// and a line has those words.
    pub fn add_product(&mut self, right: &[Line], sum: &mut [Line], words: Range<usize>) {
        assert!(words.start <= words.end && words.end <= 8, "a line has no such words");
        self.factor.add_product(&mut self.bands, right, sum, words);
    }
}

/// Scratch for as many tiles of a right factor as stay in the first-level cache.
pub(super) struct Bands<S: Simd>(Buffer<[S::Operand; 8]>);

impl<S: Simd> Bands<S> {
    const TILES: usize = 28 * 1024 / (64 * size_of::<S::Operand>());

    pub(super) fn new(s: S) -> Self {
        Self(Buffer::filled(8 * Self::TILES, kernel!(s, [s.operand(s.zero()); 8])))
    }
}

/// The byte maps of a left factor that is `depth` tiles wide.
pub(super) struct Factor<S: Simd> {
    s: S,
    depth: usize,
    /// For each band of rows, the map for each band of the right factor.
    maps: Buffer<S::ByteMap>,
}

impl<S: Simd> Factor<S> {
    /// How many bands of the sum fit in registers at once.
    const BANDS: usize = S::REGISTERS / 16;

    #[inline(always)]
    pub(super) fn new(
        s: S,
        height: usize,
        depth: usize,
        tile: impl Fn(usize, usize) -> [u64; 64],
    ) -> Self {
        let mut factor = Self { s, depth, maps: Buffer::zeroed(64 * height * depth) };
        for i in 0..height {
            (0..depth).for_each(|k| factor.set_tile(i, k, &tile(i, k)));
        }
        factor
    }

    pub(super) fn columns(&self) -> usize {
        64 * self.depth
    }

    fn set_tile(&mut self, i: usize, k: usize, rows: &[u64; 64]) {
        let s = self.s;
        kernel!(s, {
            // Word b of images[c] is the map from band c of the right factor to band b of the sum.
            let mut images = [Line::ZERO; 8];
            for part in 0..Line::parts::<S>() {
                let mut block = [s.zero(); 8];
                for r in 0..8 {
                    block[r] = s.load(&rows[8 * r + part * S::WORDS..]);
                }
                transpose(s, &mut block);
                for c in 0..8 {
                    images[c].store(part, block[c]);
                }
            }
            for b in 0..8 {
                let maps = &mut self.maps[8 * ((8 * i + b) * self.depth + k)..][..8];
                for (maps, from) in maps.as_chunks_mut().0.iter_mut().zip(images.as_chunks::<4>().0)
                {
                    *maps = s.byte_maps([from[0][b], from[1][b], from[2][b], from[3][b]]);
                }
            }
        })
    }

    pub(super) fn add_product(
        &self,
        bands: &mut Bands<S>,
        right: &[Line],
        sum: &mut [Line],
        words: Range<usize>,
    ) {
        assert_eq!(right.len(), self.columns(), "the dimensions do not match");
        assert_eq!(sum.len() * self.depth, self.maps.len(), "the dimensions do not match");
        let (right, sum) = (right.as_chunks::<64>().0, sum.as_chunks_mut::<64>().0);
        let tiles = self.depth.div_ceil(self.depth.div_ceil(Bands::<S>::TILES).max(1)).max(1);
        for part in words.start / S::WORDS..words.end.div_ceil(S::WORDS) {
            for (chunk, right) in right.chunks(tiles).enumerate() {
                let bands = &mut bands.0[..8 * right.len()];
                self.cut_into_bands(right, part, bands);
                self.accumulate(8 * chunk * tiles, bands, sum, part);
            }
        }
    }

    fn cut_into_bands(&self, right: &[[Line; 64]], part: usize, bands: &mut [[S::Operand; 8]]) {
        let s = self.s;
        kernel!(s, {
            for (tile, bands) in right.iter().zip(bands.as_chunks_mut::<8>().0) {
                for (b, band) in bands.iter_mut().enumerate() {
                    let mut rows = [s.zero(); 8];
                    for r in 0..8 {
                        rows[r] = tile[8 * r + b].load(s, part);
                    }
                    transpose(s, &mut rows);
                    for r in 0..8 {
                        band[r] = s.operand(rows[r]);
                    }
                }
            }
        })
    }

    /// Adds the share of `bands`, which start at band `first` of the right factor.
    fn accumulate(
        &self,
        first: usize,
        bands: &[[S::Operand; 8]],
        sum: &mut [[Line; 64]],
        part: usize,
    ) {
        let (s, width) = (self.s, 8 * self.depth);
        kernel!(s, {
            for (tile, maps) in sum.iter_mut().zip(self.maps.chunks_exact(8 * width)) {
                for b in (0..8).step_by(Self::BANDS) {
                    let row =
                        |j: usize| &maps[(b + j % Self::BANDS) * width + first..][..bands.len()];
                    let mut totals = [[s.zero(); 8]; 2];
                    for ((band, upper), lower) in bands.iter().zip(row(0)).zip(row(1)) {
                        for j in 0..Self::BANDS {
                            for r in 0..8 {
                                totals[j][r] ^= s.apply([upper, lower][j], &band[r]);
                            }
                        }
                    }
                    crate::unroll!(j < Self::BANDS, {
                        transpose(s, &mut totals[j % 2]);
                        for r in 0..8 {
                            let line = &mut tile[(8 * r + b + j) % 64];
                            line.store(part, line.load(s, part) ^ totals[j % 2][r]);
                        }
                    });
                }
            }
        })
    }
}
