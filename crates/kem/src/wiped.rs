//! Scratch bytes that may be secret.

use alloc::vec::Vec;

/// Bytes that are wiped on drop. Unlike `Zeroizing`, it is quick enough for a public key too.
pub struct Wiped(pub Vec<u8>);

impl Drop for Wiped {
    fn drop(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(self.0.as_slice());
    }
}

/// Runs an encoder or decoder of text, then wipes the stack that it used.
pub fn coding<R>(code: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn below<R>(code: impl FnOnce() -> R) -> R {
        code()
    }

    let result = below(code);
    zeroize::zeroize_stack::<4096>();
    result
}
