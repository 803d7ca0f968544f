//! The back ends: a few vector primitives for each kind of processor, and the choice among them.
//!
//! This directory holds all of the workspace's `unsafe` code. Its main argument is that a back end's
//! token can be made only by detection, and its registers only from a token, so holding either
//! proves that the processor has the instructions.
#![allow(unsafe_code)]

use core::fmt;

#[macro_use]
mod simd;
#[macro_use]
mod table;
pub(crate) mod barrier;
#[cfg(feature = "alloc")]
pub(crate) mod buffer;
mod family;
#[allow(dead_code, reason = "only back ends that shuffle bytes use it")]
mod nibbles;
mod portable;
mod spaced;

pub use family::MapFamily;
pub use portable::Portable;
#[cfg(feature = "alloc")]
pub(crate) use simd::sealed::Raw;
pub use simd::{Carryless, Lane, Register, Simd};
pub use spaced::Spaced;

// Fastest first, with `portable` after them all. A module's name is its back end's. Targets for
// kernels and firmware have no vector registers, hence each `target_feature`.
backends! {
    avx512::Avx512 if all(feature = "avx512", target_arch = "x86_64", target_feature = "sse2");
    avx2::Avx2 if all(feature = "avx2", target_arch = "x86_64", target_feature = "sse2");
    neon::Neon if all(
        feature = "neon", target_arch = "aarch64", target_feature = "neon", target_endian = "little"
    );
}

/// A back end that this build contains and this processor can run.
///
/// It displays as its name, such as `portable` or `avx2`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Backend(Token);

impl Backend {
    /// The back end that runs everywhere.
    pub const PORTABLE: Self = Self(Token::Portable(Portable));

    /// Every back end that can run here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Token::detect_each().into_iter().flatten().map(Self)
    }

    /// The fastest back end that can run here.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }

    /// The back end's name.
    pub fn name(self) -> &'static str {
        TABLE[self.0.row()].0
    }

    /// The instruction sets that it needs, by their names in Rust's `target_feature`.
    pub fn instructions(self) -> &'static [&'static str] {
        TABLE[self.0.row()].1
    }

    #[doc(hidden)]
    #[inline]
    pub fn token(self) -> Token {
        #[cfg(all(feature = "taint", target_arch = "x86_64"))]
        barrier::taint::record(self.0.row());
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
        $crate::backend::match_token!($crate::Backend::token($backend), $s, $body)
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
