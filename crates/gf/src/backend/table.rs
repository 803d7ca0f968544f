//! The macros that make a back end's token from its instructions, and the choice from the table.

/// Defines a token from the one list of instructions that is both detected and enabled:
/// `token!(Name, Register, "instruction", …)`.
#[allow(unused_macros, reason = "the portable back end needs no instructions")]
macro_rules! token {
    ($token:ident, $register:ty, $($instruction:tt),+ $(,)?) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $token(());

        /// Compiles only if the list covers what the register needs.
        #[allow(dead_code)]
        $(#[target_feature(enable = $instruction)])+
        fn covers_the_register() {
            <$register>::needs()
        }

        impl super::simd::sealed::Token for $token {
            const INSTRUCTIONS: &[&str] = &[$($instruction),+];

            fn detect() -> Option<Self> {
                #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
                let found = {
                    cpufeatures::new!(cpu, $($instruction),+);
                    cpu::get()
                };
                #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
                let found = cfg!(all($(target_feature = $instruction),+));
                found.then_some(Self(()))
            }

            #[inline(always)]
            fn call<R>(self, f: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $instruction)])+
                #[inline(never)]
                unsafe fn enabled<R>(f: impl FnOnce() -> R) -> R {
                    super::barrier::align_frame();
                    f()
                }
                // SAFETY: `detect` made this token, so it found these instructions.
                unsafe { enabled(f) }
            }
        }
    };
}

/// Turns the table of back ends into their modules, `Token`, `TABLE` and the arms of `dispatch!`.
///
/// It drops the rows whose condition fails before it defines anything, because a `cfg` inside
/// `dispatch!` would test the caller's features instead of this crate's.
macro_rules! backends {
    ($($module:ident::$token:ident if $condition:meta;)*) => {
        backends!(@keep [] $($module $token $condition;)*);
    };
    (@keep [$($kept:tt)*] $module:ident $token:ident $condition:meta; $($rest:tt)*) => {
        #[cfg($condition)]
        mod $module;
        #[cfg($condition)]
        backends!(@keep [$($kept)* $module $token] $($rest)*);
        #[cfg(not($condition))]
        backends!(@keep [$($kept)*] $($rest)*);
    };
    (@keep [$($kept:tt)*]) => {
        backends!(@define ($) $($kept)* portable Portable);
    };
    (@define ($d:tt) $($module:ident $token:ident)*) => {
        /// It fills a word, so that keys have no padding in which stack bytes could reach the heap.
        #[doc(hidden)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[repr(usize)]
        pub enum Token {
            $($token($module::$token),)*
        }

        /// The name and instructions of each back end in this build, fastest first.
        #[doc(hidden)]
        pub const TABLE: &[(&str, &[&str])] =
            &[$((stringify!($module), <$module::$token as simd::sealed::Token>::INSTRUCTIONS)),*];

        impl Token {
            fn detect_each() -> [Option<Self>; TABLE.len()] {
                [$(simd::sealed::Token::detect().map(Self::$token)),*]
            }

            /// The back end's place in `TABLE`.
            fn row(self) -> usize {
                enum Row {
                    $($token,)*
                }
                match self {
                    $(Self::$token(_) => Row::$token as usize,)*
                }
            }
        }

        #[doc(hidden)]
        #[macro_export]
        macro_rules! __match_token {
            ($d value:expr, $d s:ident, $d body:expr) => {
                match $d value {
                    $($d crate::backend::Token::$token($d s) => $d body,)*
                }
            };
        }
        #[doc(hidden)]
        pub use __match_token as match_token;
    };
}
