//! The primitives that a back end supplies.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use super::barrier::opaque;
use super::family::MapFamily;

/// An integer type into which a register can be cut. Lane 0 is the lowest part of word 0.
pub trait Lane: bytemuck::Pod + Default + Into<u64> + sealed::Sealed {
    /// The lane's width.
    const BITS: u32;

    /// The low bits of `word`.
    fn truncate(word: u64) -> Self;
}

/// What only this directory may supply, so that a new primitive breaks no other crate.
pub(super) mod sealed {
    pub trait Sealed {}

    /// What `token!` makes from a list of instructions.
    pub trait Token: Copy + Send + Sync + 'static {
        const INSTRUCTIONS: &[&str];

        fn detect() -> Option<Self>;

        /// Calls `f` from a function compiled with the instructions.
        fn call<R>(self, f: impl FnOnce() -> R) -> R;
    }

    /// What a register offers to this crate alone.
    pub trait Raw: Sized {
        /// How many such registers the processor has.
        const COUNT: usize;

        /// # Safety
        /// The processor must have the register's instructions.
        unsafe fn splat<T: super::Lane>(lane: T) -> Self;

        /// # Safety
        /// The processor must have the register's instructions.
        unsafe fn load<T: super::Lane>(lanes: &[T]) -> Self;

        /// `min_max` for lanes whose top bits are clear, which is quicker without a comparison
        /// instruction.
        #[inline(always)]
        fn min_max_natural<T: super::Lane>(self, other: Self) -> (Self, Self)
        where
            Self: super::Register,
        {
            self.min_max::<T>(other)
        }
    }
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl sealed::Sealed for $lane {}
        impl Lane for $lane {
            const BITS: u32 = <$lane>::BITS;

            #[inline(always)]
            fn truncate(word: u64) -> Self {
                word as Self
            }
        }
    )*};
}
lanes!(u8, u16, u32, u64);

/// A word with `lane` in each of its lanes.
#[inline(always)]
pub(super) fn repeat<T: Lane>(lane: T) -> u64 {
    lane.into().wrapping_mul(const { u64::MAX / (u64::MAX >> (64 - T::BITS)) })
}

/// `i`, which must number a bit of a word.
#[inline(always)]
pub(super) fn bit_number(i: u32) -> u32 {
    assert!(i < 64, "a word has no such bit");
    i
}

/// A back end's token: the proof that its instructions exist, and the source of its registers.
///
/// An algorithm is written once, generic over this trait. [`dispatch!`](crate::dispatch) turns a
/// [`Backend`](crate::Backend) into a token once per operation, and
/// [`kernel!`](crate::kernel) compiles a function body with that back end's instructions.
///
/// ```
/// use codekem_gf::{Backend, Register, Simd, dispatch, kernel};
///
/// fn add<S: Simd>(s: S, sum: &mut [u64; 64], term: &[u64; 64]) {
///     kernel!(s, {
///         for (x, y) in sum.chunks_exact_mut(S::WORDS).zip(term.chunks_exact(S::WORDS)) {
///             (s.load(x) ^ s.load(y)).store(x);
///         }
///     })
/// }
///
/// let mut sum = [0b110; 64];
/// dispatch!(Backend::best(), |s| add(s, &mut sum, &[0b011; 64]));
/// assert_eq!(sum, [0b101; 64]);
/// ```
///
/// Its [`Register`] gives the width, and may be shared with other tokens. The token gives the
/// extensions: maps on bytes, and carry-less products. Only this crate can implement it.
pub trait Simd: Carryless<<Self as Simd>::Reg> {
    /// One vector register.
    type Reg: Register;
    /// A linear map on bytes, as the words from which [`apply`](Self::apply) runs fastest.
    type ByteMap: bytemuck::Pod + Default + Send + Sync;
    /// A register made ready for any number of calls to [`apply`](Self::apply).
    type Operand: Copy;

    /// The 64-bit words in a register: 2, 4 or 8.
    const WORDS: usize = size_of::<Self::Reg>() / 8;
    /// The bytes in a register.
    const BYTES: usize = size_of::<Self::Reg>();
    /// How many registers a kernel can keep live.
    const REGISTERS: usize = <Self::Reg as sealed::Raw>::COUNT;

    /// Calls `f` from a function compiled for this back end. Use [`kernel!`](crate::kernel).
    #[inline(always)]
    fn enter<R>(self, f: impl FnOnce() -> R) -> R {
        self.call(f)
    }

    /// A register with `lane` in every lane.
    #[inline(always)]
    fn splat<T: Lane>(self, lane: T) -> Self::Reg {
        // SAFETY: a token's instructions cover its register's.
        unsafe { sealed::Raw::splat(lane) }
    }

    /// The register of zeros.
    #[inline(always)]
    fn zero(self) -> Self::Reg {
        self.splat(0u64)
    }

    /// The first lanes of a slice, at any alignment. Panics if they do not fill a register.
    #[inline(always)]
    fn load<T: Lane>(self, lanes: &[T]) -> Self::Reg {
        // SAFETY: a token's instructions cover its register's.
        unsafe { sealed::Raw::load(lanes) }
    }

    /// Prepares four linear maps. Byte j of each word is that map's image of `1 << j`.
    fn byte_maps(self, images: [u64; 4]) -> [Self::ByteMap; 4];

    /// Prepares a register for [`apply`](Self::apply).
    fn operand(self, bytes: Self::Reg) -> Self::Operand;

    /// Applies a linear map to every byte.
    fn apply(self, map: &Self::ByteMap, bytes: &Self::Operand) -> Self::Reg;

    /// The maps that a secret selector, low byte first, picks from a family.
    #[inline(always)]
    fn select_maps(self, family: &MapFamily, selector: [u8; 2]) -> [Self::ByteMap; 4] {
        let selector = u64::from(u16::from_le_bytes(selector));
        let mut images = [0; 4];
        for (i, term) in family.basis.iter().enumerate() {
            let mask = opaque((selector >> i & 1).wrapping_neg());
            for k in 0..4 {
                images[k] ^= term[k] & mask;
            }
        }
        self.byte_maps(images)
    }
}

/// A token's products of registers `R`, whose words are binary polynomials of degree below 64.
pub trait Carryless<R>: sealed::Token {
    /// Whether the products are instructions. Without those, other methods may be quicker.
    const NATIVE: bool = true;

    /// The products of the even-numbered words, then those of the odd-numbered words. Each fills
    /// two words, the low half first.
    fn carryless(self, a: R, b: R) -> [R; 2];

    /// The low and the high half of the product of the first words.
    fn carryless_first(self, a: R, b: R) -> [u64; 2];
}

/// A vector register. Shifts act on each 64-bit word, by a public count; from 64 on they give zero.
///
/// Only this crate can implement it.
pub trait Register:
    Copy
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + sealed::Raw
{
    /// Writes the first lanes of a slice, at any alignment. Panics if the register does not fit.
    fn store<T: Lane>(self, lanes: &mut [T]);

    /// Word 0.
    fn first(self) -> u64;

    /// The difference of each pair of words, wrapping.
    fn minus(self, other: Self) -> Self;

    /// All ones in each lane where the registers are equal, and zeros elsewhere.
    fn equal<T: Lane>(self, other: Self) -> Self;

    /// All ones in each word whose bit `i` is set, and zeros elsewhere. Panics from 64 on.
    fn bit_mask(self, i: u32) -> Self;

    /// The smaller and the larger of each pair of lanes, read as signed integers.
    fn min_max<T: Lane>(self, other: Self) -> (Self, Self);

    /// Moves 32-bit lane i to lane `i ^ distance`, modulo the lane count. The distance is public.
    fn exchange(self, distance: usize) -> Self;

    /// The even-numbered and the odd-numbered words of `self` followed by `other`.
    fn unzip(self, other: Self) -> (Self, Self);

    /// The inverse of [`unzip`](Self::unzip).
    fn zip(self, other: Self) -> (Self, Self);

    /// Moves each byte one lane down, and clears the last.
    fn shift_bytes_down(self) -> Self;

    /// Exchanges each odd-numbered word of `self` with the word before it in `other`. This turns
    /// the result of `carryless` into the low halves and the high halves.
    fn transpose_pairs(self, other: Self) -> [Self; 2];

    /// Moves each word one place up. The last word of `below` becomes the first.
    fn slide_up(self, below: Self) -> Self;

    /// The bits of `yes` where `self` has ones, and of `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }

    /// The OR of all words.
    #[inline(always)]
    fn or_words(mut self) -> u64 {
        for distance in [8, 4, 2] {
            if distance * 4 < size_of::<Self>() {
                self |= self.exchange(distance);
            }
        }
        self.first()
    }

    /// The XOR of all words.
    #[inline(always)]
    fn xor_words(mut self) -> u64 {
        for distance in [8, 4, 2] {
            if distance * 4 < size_of::<Self>() {
                self ^= self.exchange(distance);
            }
        }
        self.first()
    }
}

/// Implements a register's operators from one expression for each.
macro_rules! operators {
    ($reg:ty, |$a:ident, $b:ident| & $and:expr, | $or:expr, ^ $xor:expr, ! $not:expr,
     << $shl:expr, >> $shr:expr $(,)?) => {
        operators!(@binary $reg, $a, $b, Self, BitAnd bitand $and);
        operators!(@binary $reg, $a, $b, Self, BitOr bitor $or);
        operators!(@binary $reg, $a, $b, Self, BitXor bitxor $xor);
        operators!(@binary $reg, $a, $b, u32, Shl shl $shl);
        operators!(@binary $reg, $a, $b, u32, Shr shr $shr);
        operators!(@assign $reg, BitAndAssign bitand_assign &);
        operators!(@assign $reg, BitOrAssign bitor_assign |);
        operators!(@assign $reg, BitXorAssign bitxor_assign ^);
        impl core::ops::Not for $reg {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                let $a = self;
                $not
            }
        }
    };
    (@binary $reg:ty, $a:ident, $b:ident, $rhs:ty, $op:ident $method:ident $body:expr) => {
        impl core::ops::$op<$rhs> for $reg {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self;
                $body
            }
        }
    };
    (@assign $reg:ty, $op:ident $method:ident $symbol:tt) => {
        impl core::ops::$op for $reg {
            #[inline(always)]
            fn $method(&mut self, other: Self) {
                *self = *self $symbol other;
            }
        }
    };
}

/// Evaluates intrinsics that touch no memory, in code that holds a token or a register.
#[allow(unused_macros)]
macro_rules! proven {
    ($intrinsics:expr) => {
        // SAFETY: a token or register of this back end exists, so detection found its features.
        unsafe { $intrinsics }
    };
}
