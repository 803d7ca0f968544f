//! Products with no carry-less instruction: one rotation of the dense factor for each exponent.

use crate::backend::Spaced;
use crate::{Mask, Register, Simd, kernel};

/// The bytes that one turn of a loop moves.
const LINE: usize = 64;
/// The ways in which one stage can move the words.
const WAYS: usize = 4;

/// Adds the rotations to `sum`, and leaves its bits from n on meaningless.
///
/// With W = ⌈n/64⌉, the factor starts at word W of `periods`, and also ends there.
pub(super) fn add<S: Simd>(
    s: S,
    n: usize,
    sum: &mut [u8],
    periods: &[u8],
    exponents: &[u16],
    window: &mut [u8],
) {
    kernel!(s, {
        let words = n.div_ceil(64);
        for exponent in exponents.iter().copied().map(u64::from) {
            // The W + 1 words that are wanted start at `offset`, which is below `range`. Each stage
            // moves all words down by a multiple of a quarter of the range, which leaves a quarter.
            let (mut offset, mut range) = ((words as u64 - 1).wrapping_sub(exponent / 64), words);
            let mut source = Some(periods);
            while range > 1 || source.is_some() {
                range = range.div_ceil(WAYS);
                let (masks, step) = (divide(s, &mut offset, range as u64), 8 * range);
                let len = (8 * (words + range)).next_multiple_of(LINE);
                let lines = Spaced::<WAYS>::new(step, LINE);
                match source.take() {
                    Some(periods) => {
                        for (i, line) in window[..len].chunks_exact_mut(LINE).enumerate() {
                            store::<S>(choose(s, &masks, lines.runs(&periods[i * LINE..])), line);
                        }
                    }
                    None => {
                        let mut rest = &mut window[..len + (WAYS - 1) * step];
                        while rest.len() >= LINE + (WAYS - 1) * step {
                            store::<S>(choose(s, &masks, lines.runs(rest)), rest);
                            rest = &mut rest[LINE..];
                        }
                    }
                }
            }
            add_shifted(&mut sum[..8 * words], window, exponent % 64);
        }
    })
}

/// Replaces `number` by its remainder, and returns a mask for each value of the quotient.
#[inline(always)]
fn divide<S: Simd>(s: S, number: &mut u64, divisor: u64) -> [S::Reg; WAYS] {
    let (mut masks, mut reached) = ([s.zero(); WAYS], Mask::TRUE);
    for mask in &mut masks[..WAYS - 1] {
        let further = reached & !Mask::less(*number, divisor);
        *number = number.wrapping_sub(further.select(divisor, 0));
        (*mask, reached) = (s.splat((reached ^ further).word()), further);
    }
    masks[WAYS - 1] = s.splat(reached.word());
    masks
}

/// The line whose mask is set.
#[inline(always)]
fn choose<S: Simd>(s: S, masks: &[S::Reg; WAYS], lines: [&[u8]; WAYS]) -> [S::Reg; 4] {
    let mut chosen = [s.zero(); 4];
    for k in 0..LINE / S::BYTES {
        for way in 0..WAYS {
            chosen[k] ^= masks[way] & s.load(&lines[way][k * S::BYTES..]);
        }
    }
    chosen
}

#[inline(always)]
fn store<S: Simd>(line: [S::Reg; 4], bytes: &mut [u8]) {
    for (register, bytes) in line.into_iter().zip(bytes[..LINE].chunks_exact_mut(S::BYTES)) {
        register.store(bytes);
    }
}

/// Adds the words of `window` after the first, once it is shifted up by a secret count below 64.
///
/// The shift is a product, since a shift of 64 bits is a branch on some 32-bit processors.
#[inline(always)]
fn add_shifted(sum: &mut [u8], window: &[u8], count: u64) {
    let power = (0..6).fold(1u64, |power, k| Mask::bit(count, k).select(power << (1 << k), power));
    let shifted = |word: &[u8; 8]| u128::from(u64::from_le_bytes(*word)).wrapping_mul(power.into());
    let window = window.as_chunks().0;
    let mut carry = (shifted(&window[0]) >> 64) as u64;
    for (sum, word) in sum.as_chunks_mut().0.iter_mut().zip(&window[1..]) {
        let product = shifted(word);
        *sum = (u64::from_le_bytes(*sum) ^ product as u64 ^ carry).to_le_bytes();
        carry = (product >> 64) as u64;
    }
}
