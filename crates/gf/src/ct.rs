//! Secret conditions, and the one door through which they become public.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use crate::backend::Lane;
#[cfg(all(feature = "taint", target_arch = "x86_64"))]
#[doc(hidden)]
pub use crate::backend::barrier::taint;
use crate::backend::barrier::{clear_registers, mark, opaque};

/// A secret condition: a word of all ones or all zeros.
///
/// Compilers turn a bare mask back into a branch, so each one passes an optimisation barrier.
///
/// ```
/// use codekem_gf::Mask;
///
/// let smaller = Mask::less(3, 5);
/// assert_eq!(smaller.select(3u16, 5), 3);
/// assert!(smaller.declassify());
/// ```
#[derive(Clone, Copy)]
pub struct Mask(u64);

impl Mask {
    /// The condition that holds.
    pub const TRUE: Self = Self(u64::MAX);
    /// The condition that fails.
    pub const FALSE: Self = Self(0);

    /// Whether bit `i` of `word` is set, for a public `i`. From 64 on it is not.
    #[inline(always)]
    pub fn bit(word: u64, i: u32) -> Self {
        Self(opaque((word.unbounded_shr(i) & 1).wrapping_neg()))
    }

    /// Whether `word` is not zero.
    #[inline(always)]
    pub fn nonzero(word: u64) -> Self {
        Self::bit(word | word.wrapping_neg(), 63)
    }

    /// Whether `word` is zero.
    #[inline(always)]
    pub fn zero(word: u64) -> Self {
        !Self::nonzero(word)
    }

    /// Whether `a == b`.
    #[inline(always)]
    pub fn equal(a: u64, b: u64) -> Self {
        Self::zero(a ^ b)
    }

    /// Whether `a < b`.
    #[inline(always)]
    pub fn less(a: u64, b: u64) -> Self {
        Self::bit((!a & b) | (!(a ^ b) & a.wrapping_sub(b)), 63)
    }

    /// Whether two slices are equal. Their lengths are public.
    #[inline]
    pub fn slices_equal<T: Lane + BitOr<Output = T> + BitXor<Output = T>>(
        a: &[T],
        b: &[T],
    ) -> Self {
        let difference = a.iter().zip(b).fold(T::default(), |any, (&a, &b)| any | (a ^ b));
        Self::zero(difference.into()) & Self::equal(a.len() as u64, b.len() as u64)
    }

    /// All ones if the condition holds, and otherwise zero.
    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }

    /// `yes` if the condition holds, and otherwise `no`.
    #[inline(always)]
    pub fn select<T: Lane>(self, yes: T, no: T) -> T {
        let (yes, no): (u64, u64) = (yes.into(), no.into());
        T::truncate(no ^ (self.0 & (yes ^ no)))
    }

    /// Overwrites `target` with `source` if the condition holds. Panics if their lengths differ.
    #[inline]
    pub fn copy<T: Lane>(self, source: &[T], target: &mut [T]) {
        assert_eq!(source.len(), target.len(), "the slices differ in length");
        for (target, &source) in target.iter_mut().zip(source) {
            *target = self.select(source, *target);
        }
    }

    /// Makes the condition public. The caller must be able to say why that is harmless.
    #[inline(always)]
    pub fn declassify(mut self) -> bool {
        declassify(&mut self);
        self.0 != 0
    }
}

macro_rules! logic {
    ($($op:ident $method:ident $(, $assign:ident $assign_method:ident)?;)*) => {$(
        impl $op for Mask {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        $(impl $assign for Mask {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        })?
    )*};
}
logic! {
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor;
}

impl Not for Mask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Declares that `value`, though computed from secrets, is public from here on.
///
/// It compiles to nothing, except that with the `taint` feature it tells the taint checker.
#[inline(always)]
pub fn declassify<T: ?Sized>(value: &mut T) {
    mark(value, false);
}

/// Declares that `value` is secret. The opposite of [`declassify`], for taint checks.
#[inline(always)]
pub fn classify<T: ?Sized>(value: &mut T) {
    mark(value, true);
}

/// The bytes for [`wiping_stack`], given the KiB that suffice at `opt-level = 3`, at other levels,
/// and unoptimised: `stack_depth!(13, 23, 400)`.
///
/// Frames grow from one to the next, and a quick operation would notice the deepest wipe.
#[macro_export]
macro_rules! stack_depth {
    ($at_level_3:expr, $optimised:expr, $unoptimised:expr) => {
        $crate::ct::depth_for_build([$at_level_3, $optimised, $unoptimised], cfg!(debug_assertions))
    };
}

#[doc(hidden)]
pub const fn depth_for_build(kib: [usize; 3], caller_has_assertions: bool) -> usize {
    // Under a dev profile, an override may optimise this crate and leave out others.
    const OTHER_CRATES: usize = 48;
    let [at_level_3, optimised, unoptimised] = kib;
    1024 * if cfg!(opt_level_0) || caller_has_assertions && !cfg!(debug_assertions) {
        unoptimised
    } else if cfg!(dev_profile) && optimised < OTHER_CRATES {
        if unoptimised < OTHER_CRATES { unoptimised } else { OTHER_CRATES }
    } else if cfg!(all(opt_level_3, not(debug_assertions), not(dev_profile))) {
        at_level_3
    } else {
        optimised
    }
}

/// Runs `operation`, then overwrites the `BYTES` of stack below the caller, where it spilled its
/// secrets, and on x86-64 the registers. It does so even if the operation panics.
///
/// The result is not wiped, so it should hold secrets only on the heap.
#[inline(always)]
pub fn wiping_stack<const BYTES: usize, R>(operation: impl FnOnce() -> R) -> R {
    /// Before a panic arrives here, its hook and the unwinder have saved registers far below.
    struct Unwinding<const BYTES: usize>;

    impl<const BYTES: usize> Drop for Unwinding<BYTES> {
        #[inline(always)]
        fn drop(&mut self) {
            clear_registers();
            zeroize::zeroize_stack::<BYTES>();
            zeroize::zeroize_stack::<{ 32 * 1024 }>();
        }
    }

    #[inline(never)]
    fn below<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }

    let unwinding = Unwinding::<BYTES>;
    let result = below(operation);
    core::mem::forget(unwinding);
    clear_registers();
    zeroize::zeroize_stack::<BYTES>();
    result
}
