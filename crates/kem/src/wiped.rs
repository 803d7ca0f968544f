//! Scratch bytes that may be secret.

use alloc::vec::Vec;

use codekem_gf::ct::wiping_stack;
use codekem_gf::stack_depth;

/// Bytes that are wiped on drop. Unlike `Zeroizing`, it is quick enough for a public key too.
pub struct Wiped(pub Vec<u8>);

#[cfg(feature = "serde")]
impl Wiped {
    /// Gives up bytes that are known to be public.
    #[cfg(feature = "serde")]
    pub fn into_public(mut self) -> Vec<u8> {
        core::mem::take(&mut self.0)
    }
}

impl Drop for Wiped {
    fn drop(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(self.0.as_slice());
    }
}

/// Runs an encoder or decoder of text, then wipes the stack that it used.
pub fn coding<R>(code: impl FnOnce() -> R) -> R {
    wiping_stack::<{ stack_depth!(4, 4, 32) }, R>(code)
}
