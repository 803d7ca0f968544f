//! The back ends: a few vector primitives for each kind of processor, and the choice among them.
//!
//! An algorithm is written once, generic over [`Simd`]. [`dispatch!`](crate::dispatch) turns a
//! [`Backend`] into a `Simd` value once per operation, and [`kernel!`](crate::kernel) compiles a
//! function body with that back end's instructions.
//!
//! ```
//! use codekem_gf::{Backend, Register, Simd, dispatch, kernel};
//!
//! fn add<S: Simd>(s: S, sum: &mut [u64; 64], term: &[u64; 64]) {
//!     kernel!(s, {
//!         for (x, y) in sum.chunks_exact_mut(S::WORDS).zip(term.chunks_exact(S::WORDS)) {
//!             (s.load(x) ^ s.load(y)).store(x);
//!         }
//!     })
//! }
//!
//! let mut sum = [0b110; 64];
//! dispatch!(Backend::best(), |s| add(s, &mut sum, &[0b011; 64]));
//! assert_eq!(sum, [0b101; 64]);
//! ```
//!
//! This directory holds all of the workspace's `unsafe` code. Its main argument is that a back end's
//! token can be made only by detection, and its registers only from a token, so holding either
//! proves that the processor has the instructions.
#![allow(unsafe_code)]

use core::fmt;

#[macro_use]
mod simd;
#[cfg(all(target_arch = "x86_64", feature = "avx2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
mod avx512;
pub(crate) mod barrier;
#[cfg(feature = "alloc")]
pub(crate) mod buffer;
mod carryless;
mod family;
#[cfg(all(
    target_arch = "aarch64",
    target_endian = "little",
    target_feature = "neon",
    feature = "neon"
))]
mod neon;
#[cfg(any(
    all(target_arch = "x86_64", feature = "avx2"),
    all(
        target_arch = "aarch64",
        target_endian = "little",
        target_feature = "neon",
        feature = "neon"
    )
))]
mod nibbles;
mod portable;
mod spaced;

pub use carryless::Carryless;
pub use family::MapFamily;
pub use portable::Portable;
pub use simd::{Lane, Register, Simd};
pub use spaced::Spaced;

// A back end that features leave out keeps its variant, as an alias that detection never yields,
// so that `dispatch!` expands the same way whatever the caller's features are.
#[cfg(all(target_arch = "x86_64", feature = "avx2"))]
use avx2::Avx2;
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
use avx512::Avx512;
#[cfg(all(
    target_arch = "aarch64",
    target_endian = "little",
    target_feature = "neon",
    feature = "neon"
))]
use neon::Neon;
#[cfg(all(target_arch = "x86_64", not(feature = "avx2")))]
use portable::Portable as Avx2;
#[cfg(all(target_arch = "x86_64", not(feature = "avx512")))]
use portable::Portable as Avx512;
#[cfg(all(
    target_arch = "aarch64",
    not(all(target_endian = "little", target_feature = "neon", feature = "neon"))
))]
use portable::Portable as Neon;

/// A back end that this build contains and this processor can run.
///
/// It displays as `portable`, `avx2`, `avx512` or `neon`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Backend(Token);

/// It fills a word, so that keys have no padding in which stack bytes could reach the heap.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(usize)]
pub enum Token {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Backend {
    /// The back end that runs everywhere.
    pub const PORTABLE: Self = Self(Token::Portable(Portable));

    /// Every back end that can run here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let tokens = [
            #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
            Avx512::detect().map(Token::Avx512),
            #[cfg(all(target_arch = "x86_64", feature = "avx2"))]
            Avx2::detect().map(Token::Avx2),
            #[cfg(all(
                target_arch = "aarch64",
                target_endian = "little",
                target_feature = "neon",
                feature = "neon"
            ))]
            Neon::detect().map(Token::Neon),
            Some(Token::Portable(Portable)),
        ];
        tokens.into_iter().flatten().map(Self)
    }

    /// The fastest back end that can run here.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }

    /// The back end's name.
    pub fn name(self) -> &'static str {
        match self.0 {
            Token::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn token(self) -> Token {
        #[cfg(all(feature = "taint", target_arch = "x86_64"))]
        barrier::taint::record(self);
        self.0
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::best()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Evaluates an expression with a [`Backend`]'s [`Simd`] value: `dispatch!(backend, |s| f(s))`.
#[macro_export]
macro_rules! dispatch {
    ($backend:expr, |$s:ident| $body:expr) => {
        match $crate::Backend::token($backend) {
            $crate::backend::Token::Portable($s) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Token::Avx2($s) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Token::Avx512($s) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::backend::Token::Neon($s) => $body,
        }
    };
}

/// Compiles a block as one function that may use a back end's instructions: `kernel!(s, { … })`.
///
/// Functions that handle registers inside it should be `#[inline(always)]`, or kernels themselves.
/// Any other is still correct, but may call each primitive out of line.
#[macro_export]
macro_rules! kernel {
    ($s:expr, $body:expr) => {
        $crate::Simd::enter(
            $s,
            #[inline(always)]
            || $body,
        )
    };
}
