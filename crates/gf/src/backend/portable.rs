//! The back end for any processor: logic, shifts and subtraction on pairs of words.

use super::barrier::opaque;
use super::simd::sealed::{Raw, Token};
use super::simd::{Carryless, Lane, Register, Simd, bit_number, repeat};

/// The token of the portable back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Pair([u64; 2]);

/// An operation as an SSE2 instruction on x86-64, where every processor has those but compilers do
/// not reliably find them, and by its definition anywhere else.
macro_rules! sse2_or {
    ($instruction:ident($a:expr, $b:expr), $definition:expr) => {{
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        // SAFETY: the target has SSE2.
        let pair = Pair(bytemuck::cast(unsafe {
            core::arch::x86_64::$instruction(bytemuck::cast($a.0), bytemuck::cast($b.0))
        }));
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        let pair = $definition;
        pair
    }};
}

macro_rules! both_words {
    ($instruction:ident, $a:expr, $b:expr, $word:expr) => {
        sse2_or!($instruction($a, $b), Pair([$word($a.0[0], $b.0[0]), $word($a.0[1], $b.0[1])]))
    };
}

impl Pair {
    #[inline(always)]
    fn map(self, f: impl Fn(u64) -> u64) -> Self {
        Self([f(self.0[0]), f(self.0[1])])
    }

    #[inline(always)]
    fn same<T: Lane>(self, other: Self) -> Self {
        // A lane's top bit survives subtracting its low bits only if those are all zero.
        let (tops, difference) = (Self::tops::<T>(), self ^ other);
        (tops.minus(difference & !tops) & !difference).spread::<T>(T::BITS - 1)
    }

    /// The top bit of each lane says whether `self >= other`, if the top bits of `other` are clear
    /// and those of `self` are left out: only then does the bit lent to the lane survive.
    #[inline(always)]
    fn compare<T: Lane>(self, other: Self) -> Self {
        (self | Self::tops::<T>()).minus(other)
    }

    /// Exchanges the lanes in which `comparison` has its top bit.
    #[inline(always)]
    fn order<T: Lane>(self, other: Self, comparison: Self) -> (Self, Self) {
        let swap = match T::BITS {
            16 => sse2_or!(_mm_cmpgt_epi16(self, other), comparison.spread::<T>(T::BITS - 1)),
            32 => sse2_or!(_mm_cmpgt_epi32(self, other), comparison.spread::<T>(T::BITS - 1)),
            _ => comparison.spread::<T>(T::BITS - 1),
        };
        let difference = swap & (self ^ other);
        (self ^ difference, other ^ difference)
    }

    /// The top bit of every lane.
    #[inline(always)]
    fn tops<T: Lane>() -> Self {
        Portable.splat(T::truncate(1 << (T::BITS - 1)))
    }

    /// Fills each lane with its bit `i`. The opaque constant keeps the compiler from seeing that
    /// the result has two values, and so from branching on it; it costs nothing inside a loop.
    #[inline(always)]
    fn spread<T: Lane>(self, i: u32) -> Self {
        // A known shift by 63 would give the same fact away.
        let i = if T::BITS == 64 { opaque(i.into()) as u32 % 64 } else { i };
        let bits = self >> i & Self([opaque(repeat(T::truncate(1))); 2]);
        (bits << (T::BITS - 1) << 1).minus(bits)
    }

    /// `spread` for bytes, in half the instructions where there is a comparison of bytes.
    #[inline(always)]
    fn spread_byte(self, i: u32) -> Self {
        sse2_or!(_mm_cmpgt_epi8(Portable.zero(), self << (7 - i)), self.spread::<u8>(i))
    }
}

/// Converts between a word read from memory and one whose lowest lane is the first in memory.
#[inline(always)]
fn first_lane_lowest<T: Lane>(word: u64) -> u64 {
    if cfg!(target_endian = "little") {
        return word;
    }
    let lane = u64::MAX >> (64 - T::BITS);
    (0..64).step_by(T::BITS as usize).map(|i| (word >> i & lane) << (64 - T::BITS - i)).sum()
}

operators!(Pair, |a, b|
    & both_words!(_mm_and_si128, a, b, |a, b| a & b),
    | both_words!(_mm_or_si128, a, b, |a, b| a | b),
    ^ both_words!(_mm_xor_si128, a, b, |a, b| a ^ b),
    ! a ^ Pair([u64::MAX; 2]),
    << both_words!(_mm_sll_epi64, a, Pair([u64::from(b); 2]), |a: u64, b| a.unbounded_shl(b as u32)),
    >> both_words!(_mm_srl_epi64, a, Pair([u64::from(b); 2]), |a: u64, b| a.unbounded_shr(b as u32)),
);

impl Token for Portable {
    const INSTRUCTIONS: &[&str] = &[];

    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(never)]
    fn call<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }
}

impl Simd for Portable {
    type Reg = Pair;
    /// The images of the eight bits.
    type ByteMap = u64;
    /// A byte mask for each of the eight bits.
    type Operand = [Pair; 8];

    #[inline(always)]
    fn byte_maps(self, images: [u64; 4]) -> [u64; 4] {
        images
    }

    #[inline(always)]
    fn operand(self, bytes: Pair) -> [Pair; 8] {
        core::array::from_fn(|i| bytes.spread_byte(i as u32))
    }

    #[inline(always)]
    fn apply(self, images: &u64, masks: &[Pair; 8]) -> Pair {
        let mut sum = self.zero();
        for i in 0..8 {
            sum ^= masks[i] & self.splat(images.to_le_bytes()[i]);
        }
        sum
    }
}

/// A carry-less product from integer products, whose operands have three zeros after each bit to
/// absorb the carries.
#[inline]
pub(super) fn product(a: u64, b: u64) -> [u64; 2] {
    const COMB: u128 = u128::MAX / 15;
    let teeth = |word: u64, i: usize| u128::from(word & (COMB as u64) << i);
    // Sixteen terms would overflow a gap, so the low four bits of `a` go separately. Their
    // products with one comb do not overlap at all.
    let (low, high) = (u128::from(a & 15), a & !15);
    let mut product = 0;
    for k in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= teeth(high, i).wrapping_mul(teeth(b, (4 + k - i) % 4));
        }
        product ^= (sum & COMB << k) ^ low.wrapping_mul(teeth(b, k));
    }
    [product as u64, (product >> 64) as u64]
}

impl Carryless<Pair> for Portable {
    const NATIVE: bool = false;

    #[inline(always)]
    fn carryless(self, a: Pair, b: Pair) -> [Pair; 2] {
        [Pair(product(a.0[0], b.0[0])), Pair(product(a.0[1], b.0[1]))]
    }

    #[inline(always)]
    fn carryless_first(self, a: Pair, b: Pair) -> [u64; 2] {
        product(a.0[0], b.0[0])
    }
}

impl Raw for Pair {
    const COUNT: usize = 16;

    #[inline(always)]
    unsafe fn splat<T: Lane>(lane: T) -> Pair {
        Pair([repeat(lane); 2])
    }

    #[inline(always)]
    unsafe fn load<T: Lane>(lanes: &[T]) -> Pair {
        let bytes = bytemuck::cast_slice(&lanes[..16 / size_of::<T>()]);
        Pair(bytemuck::pod_read_unaligned(bytes)).map(first_lane_lowest::<T>)
    }

    #[inline(always)]
    fn min_max_natural<T: Lane>(self, other: Self) -> (Self, Self) {
        self.order::<T>(other, self.compare::<T>(other))
    }
}

impl Register for Pair {
    #[inline(always)]
    fn store<T: Lane>(self, lanes: &mut [T]) {
        let words = self.map(first_lane_lowest::<T>).0;
        bytemuck::cast_slice_mut(&mut lanes[..16 / size_of::<T>()])
            .copy_from_slice(bytemuck::bytes_of(&words));
    }

    #[inline(always)]
    fn first(self) -> u64 {
        self.0[0]
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        both_words!(_mm_sub_epi64, self, other, u64::wrapping_sub)
    }

    #[inline(always)]
    fn equal<T: Lane>(self, other: Self) -> Self {
        match T::BITS {
            8 => sse2_or!(_mm_cmpeq_epi8(self, other), self.same::<T>(other)),
            16 => sse2_or!(_mm_cmpeq_epi16(self, other), self.same::<T>(other)),
            32 => sse2_or!(_mm_cmpeq_epi32(self, other), self.same::<T>(other)),
            _ => self.same::<T>(other),
        }
    }

    #[inline(always)]
    fn bit_mask(self, i: u32) -> Self {
        self.spread::<u64>(bit_number(i))
    }

    #[inline(always)]
    fn min_max<T: Lane>(self, other: Self) -> (Self, Self) {
        let if_same_sign = match T::BITS {
            64 => other.minus(self),
            _ => self.compare::<T>(other & !Self::tops::<T>()),
        };
        // Where the signs differ, `self` is the larger if `other` is negative.
        self.order::<T>(other, (self ^ other).select(other, if_same_sign))
    }

    #[inline(always)]
    fn exchange(self, distance: usize) -> Self {
        let words = if distance & 2 == 0 { self } else { Self([self.0[1], self.0[0]]) };
        if distance & 1 == 0 { words } else { words.map(|word| word.rotate_left(32)) }
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> (Self, Self) {
        (Self([self.0[0], other.0[0]]), Self([self.0[1], other.0[1]]))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        self.unzip(other)
    }

    #[inline(always)]
    fn shift_bytes_down(self) -> Self {
        Self([self.0[0] >> 8 | self.0[1] << 56, self.0[1] >> 8])
    }

    #[inline(always)]
    fn transpose_pairs(self, other: Self) -> [Self; 2] {
        [Self([self.0[0], other.0[0]]), Self([self.0[1], other.0[1]])]
    }

    #[inline(always)]
    fn slide_up(self, below: Self) -> Self {
        Self([below.0[1], self.0[0]])
    }
}
