//! Drawing an error vector of weight t: the specification's FixedWeight.

use codekem_gf::ct::declassify;
use codekem_gf::{Mask, Register, Simd, kernel};
use codekem_kem::Error;
use codekem_kem::scheme::Random;

use crate::params::{MAX_N, MAX_T, Size};

/// n bits, followed by zeros.
pub(crate) type ErrorVector = [u8; MAX_N / 8];

/// Room for the t positions twice over.
type Positions = [u16; 2 * MAX_T];

/// A try succeeds over a quarter of the time, so only a stuck generator fails this many.
const TRIES: usize = 512;

/// Draws e. Each try is one request to the generator, as the known answers need.
pub(crate) fn sample<S: Simd>(
    s: S,
    size: &Size,
    random: &mut Random<'_>,
    e: &mut ErrorVector,
) -> Result<(), Error> {
    let &Size { m, n, t, .. } = size;
    let mut bytes = [0; 4 * MAX_T];
    let bytes = &mut bytes[..if n == 1 << m { 2 * t } else { 4 * t }];
    let mut positions = [0; _];
    for _ in 0..TRIES {
        random(bytes)?;
        // Whether a draw is thrown away says nothing about the one that is kept.
        if keep_in_range(s, size, bytes, &mut positions)
            && !has_repeat(s, t, &mut positions).declassify()
        {
            set_bits(s, &positions[..t], n, e);
            return Ok(());
        }
    }
    Err(Error::Random)
}

/// Collects the first t candidates below n, and tells whether there are that many.
fn keep_in_range<S: Simd>(s: S, size: &Size, bytes: &[u8], positions: &mut Positions) -> bool {
    let &Size { m, n, t, .. } = size;
    kernel!(s, {
        let mut count = 0;
        for block in bytes.chunks(32) {
            for &pair in block.as_chunks().0 {
                let candidate = u16::from_le_bytes(pair) & ((1 << m) - 1);
                let mut in_range = usize::from(candidate).wrapping_sub(n) >> (usize::BITS - 1);
                // Which candidates are skipped is independent of the values of those that are kept.
                declassify(&mut in_range);
                positions[count % (2 * MAX_T)] = candidate;
                count += in_range;
            }
            if count >= t {
                return true;
            }
        }
        false
    })
}

/// Compares the first t positions with each of their rotations by up to t/2.
fn has_repeat<S: Simd>(s: S, t: usize, positions: &mut Positions) -> Mask {
    kernel!(s, {
        let lanes = S::BYTES / 2;
        positions.copy_within(..t, t);
        // Subtracting one borrows from a lane's top bit only if some lane is zero.
        let mut borrows = s.zero();
        for start in (0..t).step_by(2 * lanes) {
            let here = [s.load(&positions[start..]), s.load(&positions[start + lanes..])];
            for there in positions[start + 1..][..t / 2 - 1 + 2 * lanes].windows(2 * lanes) {
                for k in 0..2 {
                    borrows |= (here[k] ^ s.load(&there[k * lanes..])).minus(s.splat(1u16));
                }
            }
        }
        Mask::nonzero((borrows & s.splat(0x8000u16)).or_words())
    })
}

/// Offers each position's bit to every word of e, so that no address depends on it.
fn set_bits<S: Simd>(s: S, positions: &[u16], n: usize, e: &mut ErrorVector) {
    kernel!(s, {
        let (mut words, mut bits) = ([0u32; MAX_T], [0u32; MAX_T]);
        for ((word, bit), &position) in words.iter_mut().zip(&mut bits).zip(positions) {
            // For SSE2, compilers shift left in floating point, and by 31 would raise a flag.
            (*word, *bit) =
                (u32::from(position / 32), u32::from(1 + position % 2) << (position & 30));
        }
        let lanes = s.load(&[0u32, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        for (i, block) in
            e.chunks_exact_mut(4 * S::BYTES).take(n.div_ceil(32 * S::BYTES)).enumerate()
        {
            let (mut sums, mut numbers) = ([s.zero(); 4], [lanes; 4]);
            for k in 0..4 {
                numbers[k] = lanes | s.splat(((4 * i + k) * S::BYTES / 4) as u32);
            }
            for (&word, &bit) in words.iter().zip(&bits).take(positions.len()) {
                for k in 0..4 {
                    sums[k] |= numbers[k].equal::<u32>(s.splat(word)) & s.splat(bit);
                }
            }
            for k in 0..4 {
                sums[k].store(&mut block[k * S::BYTES..]);
            }
        }
    })
}
