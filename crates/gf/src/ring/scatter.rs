//! Writing secret exponents into a dense element.
//!
//! The element is rows of 256 bytes. For eight exponents, let bit j of a column's byte say whether
//! exponent j lies in that column, and let a row's linear map send bit j to that exponent's own bit
//! if it lies in that row. One map on bytes then writes all eight into a register.

use crate::bits::INDEX_BIT;
use crate::{Register, Simd, kernel, unroll};

const ROW: usize = 256;
/// The rows that 16-bit exponents reach.
const ROWS: usize = 32;
/// The groups of eight exponents that are taken apart at once.
const GROUPS: usize = 24;

/// Adds X^e for each exponent e to `sum`, which holds whole rows. Its bits from n on become
/// meaningless.
pub(super) fn add<S: Simd>(s: S, n: usize, sum: &mut [u8], exponents: &[u16]) {
    kernel!(s, {
        let rows = &mut sum.as_chunks_mut::<ROW>().0[..n.div_ceil(8 * ROW)];
        let (mut images, mut maps) = ([0u64; ROWS], [[S::ByteMap::default(); 4]; ROWS / 4]);
        for exponents in exponents.chunks(8 * GROUPS) {
            let places = Places::new(s, exponents);
            for group in 0..exponents.len().div_ceil(8) {
                for i in (0..rows.len()).step_by(S::WORDS) {
                    let in_row = s.splat(places.rows[group]).equal::<u8>(s.load(&ROW_NUMBERS[i..]));
                    (in_row & s.splat(places.bits[group])).store(&mut images[i..]);
                }
                for i in 0..rows.len().div_ceil(4) {
                    maps[i] = s.byte_maps(images.as_chunks().0[i]);
                }
                add_group(s, rows, maps.as_flattened(), &places.planes.as_chunks().0[group]);
            }
        }
    })
}

/// Adds to each byte its row's image of the exponents that lie in its column.
#[inline(always)]
fn add_group<S: Simd>(s: S, rows: &mut [[u8; ROW]], maps: &[S::ByteMap], planes: &[u8; 8]) {
    let lane_bits = S::BYTES.ilog2() as usize;
    let mut in_lane = !s.zero();
    for b in 0..lane_bits {
        in_lane &= s.splat(planes[b]) ^ s.load(&LANES_WITHOUT_BIT[b]);
    }
    unroll!(part < ROW / S::BYTES / strip::<S>(), {
        let first = part * strip::<S>();
        let mut columns = [s.operand(in_lane); 16];
        for k in 0..strip::<S>() {
            let mut in_column = in_lane;
            for b in lane_bits..8 {
                let has_bit = ((first + k) * S::BYTES) >> b & 1 == 1;
                in_column &= if has_bit { s.splat(planes[b]) } else { !s.splat(planes[b]) };
            }
            columns[k] = s.operand(in_column);
        }
        for (row, map) in rows.iter_mut().zip(maps) {
            for k in 0..strip::<S>() {
                let bytes = &mut row[(first + k) * S::BYTES..];
                (s.load(bytes) ^ s.apply(map, &columns[k])).store(bytes);
            }
        }
    });
}

/// The registers of a row that are written together. If their operands cannot stay in registers,
/// it is better to use each map for as long as possible.
const fn strip<S: Simd>() -> usize {
    if size_of::<S::Operand>() <= 2 * S::BYTES { 4 } else { ROW / S::BYTES }
}

/// Where the exponents lie. Each field has eight bytes for each group.
struct Places {
    /// Byte j is the row of exponent j.
    rows: [u64; GROUPS],
    /// Byte j has the bit that exponent j sets.
    bits: [u64; GROUPS],
    /// Bit j of byte b is bit b of the column of exponent j.
    planes: [u8; 8 * GROUPS],
}

impl Places {
    #[inline(always)]
    fn new<S: Simd>(s: S, exponents: &[u16]) -> Self {
        // The last group is filled with an exponent beyond every ring.
        let mut padded = [u16::MAX; 8 * GROUPS];
        padded[..exponents.len()].copy_from_slice(exponents);
        let mut places = Self { rows: [0; _], bits: [0; _], planes: [0; _] };
        for group in (0..exponents.len().div_ceil(8)).step_by(S::WORDS) {
            let padded = &padded[8 * group..];
            let halves = s.load(padded).unzip(s.load(&padded[S::BYTES / 2..]));
            field(s, halves, 11, 31).store(&mut places.rows[group..]);
            transpose_bytes(s, field(s, halves, 3, 255)).store(&mut places.planes[8 * group..]);
            let mut bits = s.splat(1u8);
            for k in 0..3 {
                bits = field(s, halves, k, 1).equal::<u8>(s.zero()).select(bits, bits << (1 << k));
            }
            bits.store(&mut places.bits[group..]);
        }
        places
    }
}

/// Some bits of each 16-bit lane of two registers, as the bytes of one.
#[inline(always)]
fn field<S: Simd>(s: S, (a, b): (S::Reg, S::Reg), lowest: u32, mask: u16) -> S::Reg {
    (a >> lowest & s.splat(mask)) | (b >> lowest & s.splat(mask)) << 8
}

/// Transposes each word, as a matrix whose eight rows are bytes.
#[inline(always)]
fn transpose_bytes<S: Simd>(s: S, mut matrices: S::Reg) -> S::Reg {
    for k in 0..3 {
        let (distance, corners) = (7 << k, s.splat(INDEX_BIT[k] & !INDEX_BIT[k + 3]));
        let difference = (matrices ^ matrices >> distance) & corners;
        matrices ^= difference | difference << distance;
    }
    matrices
}

/// Word i has i in each byte.
const ROW_NUMBERS: [u64; ROWS] = {
    let mut words = [0; ROWS];
    let mut i = 0;
    while i < ROWS {
        words[i] = u64::from_le_bytes([i as u8; 8]);
        i += 1;
    }
    words
};

/// Entry b has ones in each byte whose number lacks bit b.
const LANES_WITHOUT_BIT: [[u8; 64]; 6] = {
    let mut masks = [[0; 64]; 6];
    let mut i = 0;
    while i < 6 * 64 {
        let (b, lane) = (i / 64, i % 64);
        masks[b][lane] = if lane >> b & 1 == 0 { 0xff } else { 0 };
        i += 1;
    }
    masks
};
