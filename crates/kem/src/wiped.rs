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
