//! Vectors of a given rank: the designers' bytes, without their secret branches and indices.
//!
//! Each coordinate is a sum of elements of a basis, which the bits of a *selector* choose. First
//! each basis element is *placed* alone in a slot, so the rank is exact. Then the other slots are
//! *filled* with random selectors. Selectors do not depend on the field.

use core::array::from_fn;

use codekem_gf::wide::{Subspace, Vector, Wide};
use codekem_gf::{Mask, Register, Simd, kernel};
use codekem_kem::Error;

use crate::params::{Shape, Version};
use crate::source::Source;

/// The largest rank.
pub(crate) const MAX_RANK: usize = 9;
/// The longest vector, rounded up to whole registers.
pub(crate) const MAX_LEN: usize = 224;
/// The most candidate slots in one placing, rounded up to whole registers.
const MAX_CANDIDATES: usize = 240;
/// Room for the draws of a pair, and for reading past them.
const STREAM: usize = 1088;

/// The selectors of one vector, and room to spare.
type Selectors = [u16; MAX_LEN];

/// A basis as drawn, and its span. With `ends_in_one`, the last element is 1 and is not drawn.
pub(crate) fn basis<S: Simd, const M: usize>(
    s: S,
    source: &mut Source,
    rank: usize,
    ends_in_one: bool,
) -> Result<(Vector<M>, Subspace<M>), Error> {
    let size = Wide::<M>::BYTES;
    let drawn = size * (rank - usize::from(ends_in_one));
    let mut bytes = [0; 17 * MAX_RANK + 1];
    bytes[drawn] = 1;
    // A draw is dependent with probability below 2^-58, so only a broken generator gives three.
    for _ in 0..3 {
        source.draw(&mut bytes[..drawn])?;
        let basis = Vector::from_le_bytes(&bytes[..size * rank]);
        let span = Subspace::span(s, basis.clone());
        // Harmless: a dependent draw is thrown away, and says nothing of the next.
        if span.dimension().equals(rank).declassify() {
            return Ok((basis, span));
        }
    }
    Err(Error::Random)
}

/// Drops the stream's first draw of a basis, under a mask, if it is dependent.
///
/// ROLLO-II expands a decrypted message. If a second draw showed in the time, one message that needs
/// it would let its finder test whether a ciphertext decrypts to that message.
pub(crate) fn skip_dependent_basis<S: Simd, const M: usize>(
    s: S,
    stream: &mut &mut [u8],
    rank: usize,
) {
    let drawn = Wide::<M>::BYTES * rank;
    let first = Subspace::span(s, Vector::<M>::from_le_bytes(&stream[..drawn]));
    let kept = (stream.len() - drawn) / S::BYTES * S::BYTES;
    skip_if(s, !first.dimension().equals(rank), stream, drawn, kept);
    *stream = &mut core::mem::take(stream)[..kept];
}

/// Moves `len` bytes, rounded up to whole registers, from offset `step` to the start of the stream,
/// if the condition holds.
fn skip_if<S: Simd>(s: S, condition: Mask, stream: &mut [u8], step: usize, len: usize) {
    kernel!(s, {
        let chosen = s.splat(condition.word());
        for i in (0..len).step_by(S::BYTES) {
            let bytes = chosen.select(s.load(&stream[i + step..]), s.load(&stream[i..]));
            bytes.store(&mut stream[i..]);
        }
    })
}

/// Two vectors whose coordinates span `basis`: each alone in 2019, and together in 2020. Nothing
/// may be drawn from an expansion afterwards.
pub(crate) fn pair<S: Simd, const M: usize>(
    s: S,
    shape: &Shape,
    source: &mut Source,
    basis: &Vector<M>,
) -> Result<[Vector<M>; 2], Error> {
    let mut selectors = [[0; MAX_LEN]; 2];
    Sampler::new(shape, basis.len()).sample(s, source, &mut selectors)?;
    Ok([combine(s, basis, &selectors[0][..shape.n]), combine(s, basis, &selectors[1][..shape.n])])
}

/// One more vector, for ROLLO-III, which has only a 2019 version.
pub(crate) fn single<S: Simd, const M: usize>(
    s: S,
    shape: &Shape,
    source: &mut Source,
    basis: &Vector<M>,
) -> Result<Vector<M>, Error> {
    let mut selectors = [[0; MAX_LEN]];
    Sampler::new(shape, basis.len()).sample(s, source, &mut selectors)?;
    Ok(combine(s, basis, &selectors[0][..shape.n]))
}

fn combine<S: Simd, const M: usize>(s: S, basis: &Vector<M>, selectors: &[u16]) -> Vector<M> {
    basis.subset_sums(s, &Vector::from_fn(selectors.len(), |i| u64::from(selectors[i]).into()))
}

/// The sizes of the draws for one *group*: a vector in 2019, a pair in 2020. The slots of a pair are
/// numbered through both vectors.
struct Sampler {
    n: usize,
    rank: usize,
    /// The vectors in a group, and the bytes in a candidate.
    group: usize,
    /// The bytes in a batch of 2·rank candidates.
    batch: usize,
    /// So many batches place the basis, except with probability below 2^-128.
    batches: usize,
    /// The bytes that fill a group.
    filling: usize,
}

/// Where the basis went.
struct Placing {
    slots: [u16; MAX_RANK],
    /// The number of batches that a sequential sampler would have drawn.
    batches: u64,
    complete: Mask,
}

impl Sampler {
    fn new(shape: &Shape, rank: usize) -> Self {
        let (group, batches) = if shape.version == Version::V2019 { (1, 13) } else { (2, 7) };
        let filling = rank * (group * shape.n - rank) / 8 + group;
        Self { n: shape.n, rank, group, batch: 2 * rank * group, batches, filling }
    }

    fn sample<S: Simd>(
        &self,
        s: S,
        source: &mut Source,
        selectors: &mut [Selectors],
    ) -> Result<(), Error> {
        let groups = selectors.chunks_exact_mut(self.group);
        let (stream, most) = (&mut [0; STREAM], self.batches * self.batch);
        match source {
            // A seed can depend on a decrypted message, so the number of batches stays secret: read
            // them all, then move the rest of the stream up under masks.
            Source::Expansion(_) => {
                let (mut start, mut len) = (0, groups.len() * (most + self.filling));
                source.draw(&mut stream[..len])?;
                for group in groups {
                    let placing = self.place(s, &stream[start..][..most]);
                    self.skip(s, &mut stream[start..], len, placing.batches);
                    self.fill(s, &placing, &stream[start..], group);
                    start += self.filling;
                    len -= most + self.filling;
                }
            }
            Source::Generator(random) => {
                for group in groups {
                    let mut drawn = 0;
                    let placing = loop {
                        random(
                            stream[..most]
                                .get_mut(drawn..drawn + self.batch)
                                .ok_or(Error::Random)?,
                        )?;
                        drawn += self.batch;
                        let placing = self.place(s, &stream[..drawn]);
                        // Harmless: by symmetry among the slots, the number of batches is
                        // independent of those chosen, and the generator sees it anyway.
                        if placing.complete.declassify() {
                            break placing;
                        }
                    };
                    random(&mut stream[..self.filling])?;
                    self.fill(s, &placing, stream, group);
                }
            }
        }
        Ok(())
    }

    /// Finds the first `rank` distinct slots among the candidates.
    fn place<S: Simd>(&self, s: S, candidates: &[u8]) -> Placing {
        let (n, lanes) = (Divisor::new(self.n), S::BYTES / 4);
        let per_batch = Divisor::new(2 * self.rank);
        let surplus = 256 % n.value;
        let key = move |index: usize, byte: u8| {
            // The last 256 mod n bytes would favour the first slots. They carry into bit 8.
            let is_surplus = u32::from(byte).wrapping_add(surplus) >> u8::BITS;
            n.remainder(byte) | (index as u32) << INDEX_AT | is_surplus << CLOSED_AT
        };
        kernel!(s, {
            let mut keys = [CLOSED; MAX_CANDIDATES];
            if self.group == 1 {
                for (i, (out, &byte)) in keys.iter_mut().zip(candidates).enumerate() {
                    *out = key(i, byte);
                }
            } else {
                // An even second byte sends the candidate to the second vector.
                let unit = opaque_one();
                for (i, (out, [byte, side])) in
                    keys.iter_mut().zip(candidates.as_chunks().0).enumerate()
                {
                    let is_second = u32::from(!side) & unit;
                    *out = key(i, *byte).wrapping_add(n.value.wrapping_mul(is_second));
                }
            }
            // A candidate has a byte for each vector of the group.
            let count = candidates.len() >> (self.group - 1);
            let keys = &mut keys[..count.next_multiple_of(lanes)];
            let (mut slots, mut least) = ([0; MAX_RANK], s.splat(NO_SLOT));
            for slot in &mut slots[..self.rank] {
                let taken = least & s.splat(SLOT);
                least = s.splat(CLOSED);
                for keys in keys.chunks_exact_mut(lanes) {
                    let same = (s.load(keys) & s.splat(SLOT)).equal::<u32>(taken);
                    let updated = s.load(keys) | (same & s.splat(CLOSED));
                    updated.store(keys);
                    least = least.min_max::<u32>(updated).0;
                }
                least = least_in_every_lane::<S>(least);
                *slot = (least.first() as u32 & SLOT) as u16;
            }
            let last = least.first() as u32;
            let index = (last >> INDEX_AT) as u8;
            let batches = u64::from(per_batch.quotient(index)).wrapping_add(1);
            Placing { slots, batches, complete: !Mask::bit(last.into(), CLOSED_AT) }
        })
    }

    /// Drops a secret number of batches from the start of the first `len` bytes of the stream.
    fn skip<S: Simd>(&self, s: S, stream: &mut [u8], len: usize, batches: u64) {
        for bit in 0..=self.batches.ilog2() {
            let step = self.batch << bit;
            skip_if(s, Mask::bit(batches, bit), stream, step, len - step);
        }
    }

    /// Writes a group's selectors. Each free slot takes the next `rank` bits.
    fn fill<S: Simd>(&self, s: S, placing: &Placing, filling: &[u8], group: &mut [Selectors]) {
        let (n, rank, slots) = (self.n, self.rank, &placing.slots[..self.rank]);
        // Slot i reads at bit rank·(i - c), where c slots before it are taken. Zeros come before
        // the bytes to make room for every c.
        const MARGIN: usize = 16;
        let mut bytes = [0; MARGIN + 2 * MAX_LEN * MAX_RANK / 8 + 16];
        bytes[MARGIN..][..self.filling].copy_from_slice(&filling[..self.filling]);
        if self.group == 2 {
            // The second vector starts in the byte after the first one's last, and takes only its
            // low bits. Moving those to the top leaves every later bit exactly one byte late.
            let in_second = slots.iter().map(|&slot| is_less(n as u16 - 1, slot));
            let free_in_first = in_second.fold((n - rank) as u16, u16::wrapping_add);
            let bits_used = u64::from(free_in_first).wrapping_mul(rank as u64);
            let (whole_bytes, odd_bits) = (bits_used >> 3, bits_used & 7);
            for i in rank * (n - rank) / 8..=rank * n / 8 {
                let byte = &mut bytes[MARGIN + i + 1];
                *byte = Mask::equal(i as u64, whole_bytes).select(*byte << odd_bits, *byte);
            }
        }
        kernel!(s, {
            for (k, selectors) in group.iter_mut().enumerate() {
                // Piece `rank + i` is what slot i reads if no slot before it is taken.
                let start = 8 * (MARGIN + k) + rank * k * n;
                let mut pieces = [0u16; MAX_RANK + MAX_LEN + 3];
                cut(&bytes, start - rank * rank, rank, &mut pieces, rank + n);
                for i in (0..n).step_by(S::BYTES / 2) {
                    let (mut numbers, mut before) = ([0u16; 32], [0u16; 32]);
                    for lane in 0..S::BYTES / 2 {
                        numbers[lane] = (k * n + i + lane) as u16;
                    }
                    for &slot in slots {
                        for lane in 0..S::BYTES / 2 {
                            before[lane] = before[lane].wrapping_add(is_less(slot, numbers[lane]));
                        }
                    }
                    let (numbers, before) = (s.load(&numbers), s.load(&before));
                    let mut chosen = s.zero();
                    for c in 0..=rank {
                        let here = before.equal::<u16>(s.splat(c as u16));
                        chosen |= here & s.load(&pieces[rank + i - c..]);
                    }
                    for (j, &slot) in slots.iter().enumerate() {
                        let here = numbers.equal::<u16>(s.splat(slot));
                        chosen = here.select(s.splat(1u16 << j), chosen);
                    }
                    chosen.store(&mut selectors[i..]);
                }
            }
        })
    }
}

// A candidate's key holds its slot, its index above that, and a flag above both, so the least key
// is the first candidate that is still open.
const INDEX_AT: u32 = 9;
const CLOSED_AT: u32 = 30;
const SLOT: u32 = (1 << INDEX_AT) - 1;
const CLOSED: u32 = 1 << CLOSED_AT;
/// Beyond the end of any group.
const NO_SLOT: u32 = SLOT;

/// A public divisor of at most 256. Its reciprocal lets products stand for divisions of secret
/// bytes, whose time would vary.
#[derive(Clone, Copy)]
struct Divisor {
    value: u32,
    reciprocal: u32,
}

impl Divisor {
    const FRACTION_BITS: u32 = 16;

    #[inline(always)]
    fn new(value: usize) -> Self {
        let value = value as u32;
        Self { value, reciprocal: (1u32 << Self::FRACTION_BITS).div_ceil(value) }
    }

    #[inline(always)]
    fn quotient(self, byte: u8) -> u32 {
        u32::from(byte).wrapping_mul(self.reciprocal) >> Self::FRACTION_BITS
    }

    #[inline(always)]
    fn remainder(self, byte: u8) -> u32 {
        u32::from(byte).wrapping_sub(self.value.wrapping_mul(self.quotient(byte)))
    }
}

/// 1 if `a < b` and otherwise 0, for numbers below 2¹⁵: the borrow of their difference.
#[inline(always)]
fn is_less(a: u16, b: u16) -> u16 {
    a.wrapping_sub(b) >> (u16::BITS - 1)
}

#[inline(always)]
fn least_in_every_lane<S: Simd>(mut keys: S::Reg) -> S::Reg {
    for distance in [8, 4, 2, 1] {
        if distance < S::BYTES / 4 {
            keys = keys.min_max::<u32>(keys.exchange(distance)).0;
        }
    }
    keys
}

/// Cuts `count` pieces of `width` bits from bit `start` on, four from each word that it reads.
#[inline(always)]
fn cut(bytes: &[u8], start: usize, width: usize, pieces: &mut [u16], count: usize) {
    for (i, four) in pieces.as_chunks_mut::<4>().0[..count.div_ceil(4)].iter_mut().enumerate() {
        let bit = start + 4 * width * i;
        let word = u64::from_le_bytes(from_fn(|j| bytes[bit / 8..][..8][j])) >> (bit % 8);
        *four = from_fn(|j| (word >> (width * j)) as u16 & ((1 << width) - 1));
    }
}

/// The number 1, hidden so that the compiler cannot turn a product with one bit into a branch.
#[inline(always)]
fn opaque_one() -> u32 {
    Mask::bit(1, 0).word() as u32 & 1
}

#[cfg(test)]
mod tests {
    use alloc::vec;
    use alloc::vec::Vec;

    use codekem_gf::{Backend, dispatch};
    use codekem_kem::scheme::replay;
    use codekem_testkit::FastRng;

    use super::*;
    use crate::params::Family;
    use crate::source::BLOCKS;

    /// The designers' method, one candidate and one bit at a time. It also counts the batches.
    fn sequential(sampler: &Sampler, source: &mut Source) -> (Vec<u16>, usize) {
        let Sampler { n, rank, group, .. } = *sampler;
        let mut draw = |len| {
            let mut bytes = vec![0; len];
            source.draw(&mut bytes).unwrap();
            bytes
        };
        let (mut slots, mut placed, mut batches) = (vec![None; group * n], 0, 0);
        while placed < rank {
            batches += 1;
            for candidate in draw(sampler.batch).chunks(group) {
                let (p, second) = (usize::from(candidate[0]), group == 2 && candidate[1] % 2 == 0);
                let slot = &mut slots[p % n + n * usize::from(second)];
                if placed < rank && p < 256 / n * n && slot.is_none() {
                    (*slot, placed) = (Some(1 << placed), placed + 1);
                }
            }
        }
        let bytes = draw(sampler.filling);
        let mut bits: Vec<u16> =
            (0..8 * bytes.len()).map(|i| u16::from(bytes[i / 8] >> (i % 8) & 1)).collect();
        let (mut used, mut selectors) = (0, Vec::new());
        for (i, slot) in slots.into_iter().enumerate() {
            if i == n {
                let byte = used / 8 + 1;
                bits.drain(8 * byte + 8 - used % 8..8 * byte + 8);
                used = 8 * byte;
            }
            selectors.push(slot.unwrap_or_else(|| {
                used += rank;
                (0..rank).map(|j| bits[used - rank + j] << j).sum()
            }));
        }
        (selectors, batches)
    }

    /// At n = 129 half of all candidates are skipped, so further batches are common.
    #[test]
    fn masked_and_drawn_batches_match_the_sequential_method() {
        let (rng, mut stream, mut most) = (&mut FastRng(6), [0; BLOCKS], 0);
        for version in [Version::V2019, Version::V2020] {
            for (n, rank) in [(16, 8), (47, 5), (129, 2), (129, 8), (157, 7), (211, 9)] {
                let shape = Shape { family: Family::I, version, m: 67, n, d: rank, r: rank };
                let sampler = Sampler::new(&shape, rank);
                for _ in 0..400 {
                    rng.fill(&mut stream);
                    let (source, mut expected) = (&mut Source::Expansion(&mut stream), Vec::new());
                    while expected.len() < 2 * n {
                        let (selectors, batches) = sequential(&sampler, source);
                        expected.extend(selectors);
                        most = most.max(batches);
                    }
                    for backend in Backend::available() {
                        let (masked, random) = (&mut stream.clone(), &mut replay(&stream));
                        for source in &mut [Source::Expansion(masked), Source::Generator(random)] {
                            let mut pair = [[0; MAX_LEN]; 2];
                            dispatch!(backend, |s| sampler.sample(s, source, &mut pair)).unwrap();
                            assert_eq!([&pair[0][..n], &pair[1][..n]].concat(), expected);
                        }
                    }
                }
            }
        }
        assert!(most >= 4, "no case needed more than {most} batches");
    }

    /// No known seed expands to a dependent basis, so the stream is made to start with one.
    #[test]
    fn only_a_dependent_first_basis_is_skipped() {
        const DRAWN: usize = 7 * Wide::<83>::BYTES;
        let mut stream = [0; BLOCKS];
        FastRng(7).fill(&mut stream);
        let mut repeating = stream;
        repeating.copy_within(..Wide::<83>::BYTES, DRAWN - Wide::<83>::BYTES);
        for backend in Backend::available() {
            for (stream, skipped) in [(stream, 0), (repeating, DRAWN)] {
                let mut copy = stream;
                let rest = &mut &mut copy[..];
                dispatch!(backend, |s| skip_dependent_basis::<_, 83>(s, rest, 7));
                assert!(rest.len() > BLOCKS - DRAWN - 64, "{backend}");
                assert_eq!(**rest, stream[skipped..][..rest.len()], "{backend}");
            }
        }
    }
}
