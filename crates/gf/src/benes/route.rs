//! Finding a network's settings for a secret permutation.
//!
//! The outer two layers send each point through one of two half-size networks: call that its
//! colour. Inputs x and x ⊕ 1 share a switch, so they differ in colour, and so do the inputs π(y)
//! and π(y ⊕ 1). These constraints link the switches into cycles, each with two colourings. We take
//! the one that leaves the cycle's first switch straight, and find that switch by pointer doubling,
//! with sorting in place of indexing. All the networks of one size are solved side by side.

use super::network::{control_len, degree, distances};
use crate::backend::Raw;
use crate::bits::{INDEX_BIT, Line, insert_zero, transpose_words};
use crate::sort::{load_all, sort_interleaved, store_all};
use crate::{Buffer, Mask, Register, Simd, kernel};

/// Which switch of a cycle is its first, and so is left straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    /// The lowest-numbered switch of the first layer.
    FirstLayer,
    /// The lowest-numbered switch of either outer layer, the first layer winning a draw.
    BothLayers,
}

/// Writes the control bits of the network that moves bit `permutation[i]` to place i.
///
/// Panics unless the entries are a permutation of 2^9 to 2^13 points, and the control bits fit.
pub fn route<S: Simd>(s: S, permutation: &[u16], tie_break: TieBreak, control_bits: &mut [u8]) {
    let (q, m) = (permutation.len(), degree(permutation.len()));
    assert_eq!(control_bits.len(), control_len(m), "wrong number of control bits");

    let mut router = Router::new(s, permutation);
    while router.bits > 1 {
        router.colour_inputs(tie_break);
        router.set_outer_layers();
    }
    let mut crossed = Buffer::<u32>::zeroed(q);
    store_all(s, router.set_middle_layer(), &mut crossed);

    // Turn a word of layers for each point into a word of points for each layer.
    let lines = q / Line::BITS;
    let mut layers = Buffer::<Line>::zeroed(distances(m).len() * lines);
    kernel!(s, {
        for (w, points) in crossed.as_chunks::<64>().0.iter().enumerate() {
            let mut words = points.map(u64::from);
            transpose_words(&mut words);
            for (layer, word) in layers.chunks_exact_mut(lines).zip(words) {
                layer[w / 8][w % 8] = word;
            }
        }
    });
    let layers = layers.chunks_exact(lines).zip(distances(m));
    for ((layer, k), bytes) in layers.zip(control_bits.chunks_exact_mut(q / 16)) {
        compress(layer, k, bytes);
    }
}

/// Keeps one bit for each switch of a layer, whose points lie 2^k apart.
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

/// 2^`depth` interleaved networks of 2^`bits` points. Each table has a 32-bit lane per point.
struct Router<S: Simd> {
    s: S,
    depth: u32,
    bits: u32,
    /// Each point's number in its own network.
    points: Buffer<S::Reg>,
    permutation: Buffer<S::Reg>,
    inverse: Buffer<S::Reg>,
    /// The rank of the first switch seen so far on an input's cycle, above the colour that the
    /// input takes if that switch is straight.
    labels: Buffer<S::Reg>,
    /// An input of the other colour, twice as far round the cycle after each step.
    opposite: Buffer<S::Reg>,
    /// What the sorts carry.
    parcels: [Buffer<S::Reg>; 2],
    /// Bit i says that the point's switch in layer i is crossed.
    crossed: Buffer<S::Reg>,
}

impl<S: Simd> Router<S> {
    const LANE_BITS: u32 = (S::BYTES / 4).ilog2();

    fn new(s: S, permutation: &[u16]) -> Self {
        let q = permutation.len();
        let blank = || Buffer::filled(q >> Self::LANE_BITS, s.zero());
        let mut router = Self {
            s,
            depth: 0,
            bits: q.ilog2(),
            points: load_all(s, &Buffer::from_fn(q, |i| i as u32)),
            permutation: load_all(s, &Buffer::from_fn(q, |i| u32::from(permutation[i]))),
            inverse: blank(),
            labels: blank(),
            opposite: blank(),
            parcels: [blank(), blank()],
            crossed: blank(),
        };
        router.inverse.copy_from_slice(&router.points);
        let shape = router.shape();
        shape.sort(&router.permutation, &mut router.inverse);
        let is_permutation = kernel!(s, {
            let (contents, mut misplaced) = (shape.contents(), s.zero());
            for (parcel, &point) in router.inverse.iter_mut().zip(&*router.points) {
                misplaced |= (*parcel & !contents) ^ shape.address(point);
                *parcel &= contents;
            }
            let bits = permutation.iter().fold(0, |any, entry| any | entry);
            Mask::zero(misplaced.or_words()) & Mask::less(bits.into(), q as u64)
        });
        // Every permutation passes, so this tells nothing of which it was.
        assert!(is_permutation.declassify(), "the entries are not a permutation");
        router
    }

    fn shape(&self) -> Shape<S> {
        Shape { s: self.s, depth: self.depth, bits: self.bits }
    }

    /// Leaves each input's colour in the low bit of its label.
    fn colour_inputs(&mut self, tie_break: TieBreak) {
        let (s, bits, shape) = (self.s, self.bits, self.shape());
        let (points, inverse) = (&self.points[..], &self.inverse[..]);
        let (labels, opposite) = (&mut self.labels[..], &mut self.opposite[..]);
        let [first, second] = self.parcels.each_mut().map(|parcels| &mut parcels[..]);
        kernel!(s, {
            let one = s.splat(1u32);
            // Ranks interleave the layers: 2j for switch j of the first, 2j + 1 for the last.
            let label = |point: S::Reg| (point & !one) << 1 | (point & one);
            let min = |a: S::Reg, b: S::Reg| a.min_max_natural::<u32>(b).0;

            shape.partners(&self.permutation, opposite);
            shape.send(&self.permutation, opposite);
            for i in 0..labels.len() {
                labels[i] = min(label(points[i]), label(opposite[i]) ^ one);
                if tie_break == TieBreak::BothLayers {
                    labels[i] = min(labels[i], label(inverse[i]) | s.splat(2u32));
                }
            }

            // A switch has seen 2^step others each way, and a cycle has at most 2^(bits - 1).
            for step in 0.. {
                shape.share_labels(labels);
                if step + 2 == bits {
                    break;
                }
                shape.partners(opposite, first);
                if 3 * bits < 31 {
                    // Both fit one parcel.
                    for (parcel, &label) in first.iter_mut().zip(&*labels) {
                        *parcel |= label << bits;
                    }
                    shape.send(opposite, first);
                    let point = s.splat((1u32 << bits) - 1);
                    for ((label, opposite), &parcel) in
                        labels.iter_mut().zip(&mut *opposite).zip(&*first)
                    {
                        (*label, *opposite) =
                            (min(*label, (parcel & !point) >> bits ^ one), parcel & point);
                    }
                    continue;
                }
                second.copy_from_slice(labels);
                shape.send(opposite, second);
                if step + 3 < bits {
                    shape.send(opposite, first);
                }
                for i in 0..labels.len() {
                    (labels[i], opposite[i]) = (min(labels[i], second[i] ^ one), first[i]);
                }
            }
        })
    }

    /// Records the outer layers, and moves on to the half-size networks between them.
    fn set_outer_layers(&mut self) {
        let (s, shape) = (self.s, self.shape());
        let [output_colours, partners] = &mut self.parcels;
        output_colours.copy_from_slice(&self.labels);
        shape.send(&self.inverse, output_colours);

        let last_layer = self.depth + 2 * (self.bits - 1);
        let sides = [
            (self.depth, &self.labels[..], &mut self.inverse[..]),
            (last_layer, &output_colours[..], &mut self.permutation[..]),
        ];
        kernel!(s, {
            let one = s.splat(1u32);
            let (points, crossed) = (&mut self.points[..], &mut self.crossed[..]);
            for (layer, colours, map) in sides {
                shape.partners(map, partners);
                for (i, &partner) in partners.iter().enumerate() {
                    let cross = (colours[i] ^ points[i]) & one;
                    crossed[i] |= cross << layer;
                    map[i] = (cross.equal::<u32>(one).select(partner, map[i]) & !one) >> 1;
                }
            }
            for point in points {
                *point = (*point & !one) >> 1;
            }
        });
        self.depth += 1;
        self.bits -= 1;
    }

    /// Records the networks of one switch, and returns all the settings.
    fn set_middle_layer(&mut self) -> &[S::Reg] {
        kernel!(self.s, {
            for (i, crossed) in self.crossed.iter_mut().enumerate() {
                *crossed |= (self.permutation[i] ^ self.points[i]) << self.depth;
            }
        });
        &self.crossed
    }
}

/// The ways in which data moves within each network.
#[derive(Clone, Copy)]
struct Shape<S> {
    s: S,
    depth: u32,
    bits: u32,
}

impl<S: Simd> Shape<S> {
    /// Sets `partners[x] = table[x ⊕ 1]`.
    fn partners(self, table: &[S::Reg], partners: &mut [S::Reg]) {
        kernel!(self.s, {
            match self.depth.checked_sub(Router::<S>::LANE_BITS) {
                Some(k) => (0..table.len()).for_each(|i| partners[i] = table[i ^ 1 << k]),
                None => {
                    for (partner, entry) in partners.iter_mut().zip(table) {
                        *partner = entry.exchange(1 << self.depth);
                    }
                }
            }
        })
    }

    /// Lets the two inputs of each switch, whose colours differ, take the lesser of their labels.
    fn share_labels(self, labels: &mut [S::Reg]) {
        kernel!(self.s, {
            let one = self.s.splat(1u32);
            let Some(k) = self.depth.checked_sub(Router::<S>::LANE_BITS) else {
                for label in labels {
                    *label = label.min_max_natural::<u32>(label.exchange(1 << self.depth) ^ one).0;
                }
                return;
            };
            for block in labels.chunks_exact_mut(2 << k) {
                let (even, odd) = block.split_at_mut(1 << k);
                for (even, odd) in even.iter_mut().zip(odd) {
                    *even = even.min_max_natural::<u32>(*odd ^ one).0;
                    *odd = *even ^ one;
                }
            }
        })
    }

    /// Moves `parcels[x]`, of at most 31 − `bits` bits, to place `destinations[x]`.
    fn send(self, destinations: &[S::Reg], parcels: &mut [S::Reg]) {
        self.sort(destinations, parcels);
        kernel!(self.s, {
            for parcel in parcels {
                *parcel &= self.contents();
            }
        })
    }

    /// Writes each parcel's address above its contents, and sorts.
    fn sort(self, destinations: &[S::Reg], parcels: &mut [S::Reg]) {
        kernel!(self.s, {
            for (parcel, &place) in parcels.iter_mut().zip(destinations) {
                *parcel |= self.address(place);
            }
        });
        sort_interleaved::<S, u32, false>(self.s, parcels, self.depth);
    }

    /// The sort ranks lanes above registers, so a place's lane goes on top.
    #[inline(always)]
    fn address(self, place: S::Reg) -> S::Reg {
        let lane_bits = Router::<S>::LANE_BITS.saturating_sub(self.depth);
        let lane = self.s.splat((1u32 << lane_bits) - 1);
        (place & lane) << (31 - lane_bits) | (place & !lane) >> lane_bits << (31 - self.bits)
    }

    /// The bits of a parcel below its address.
    #[inline(always)]
    fn contents(self) -> S::Reg {
        self.s.splat((1u32 << (31 - self.bits)) - 1)
    }
}
