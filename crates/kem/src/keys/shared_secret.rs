//! The value that both sides end up with.

use core::fmt;

use codekem_gf::ct::wiping_stack;
use codekem_gf::{Mask, stack_depth};
use subtle::{Choice, ConstantTimeEq};
use zeroize::{Zeroize, ZeroizeOnDrop};

/// A shared secret: 32 or 64 bytes, as its set says.
///
/// It is wiped on drop, compares in constant time and stays out of `Debug`.
///
/// One from an owned key is on the heap, so moving it leaves no copy behind. One from a borrowed or
/// streamed key is not; there, the functions that end in `_into` leave none.
pub struct SharedSecret {
    storage: Storage,
    len: usize,
}

enum Storage {
    Inline([u8; 64]),
    #[cfg(feature = "alloc")]
    Heap(alloc::boxed::Box<[u8; 64]>),
}

impl SharedSecret {
    /// The secret's bytes.
    pub fn as_bytes(&self) -> &[u8] {
        match &self.storage {
            Storage::Inline(bytes) => &bytes[..self.len],
            #[cfg(feature = "alloc")]
            Storage::Heap(bytes) => &bytes[..self.len],
        }
    }

    /// A secret of `len` bytes, at most 64, written in place by a scheme.
    #[cfg(feature = "alloc")]
    pub(crate) fn write<E>(
        len: usize,
        write: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self, E> {
        Self { storage: Storage::Heap([0; 64].into()), len }.fill(write)
    }

    /// The same, for operations that promise not to allocate.
    pub(crate) fn write_inline<E>(
        len: usize,
        write: impl FnOnce(&mut [u8]) -> Result<(), E>,
    ) -> Result<Self, E> {
        Self { storage: Storage::Inline([0; 64]), len }.fill(write)
    }

    fn fill<E>(mut self, write: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<Self, E> {
        write(self.as_bytes_mut())?;
        Ok(self)
    }

    fn as_bytes_mut(&mut self) -> &mut [u8] {
        match &mut self.storage {
            Storage::Inline(bytes) => &mut bytes[..self.len],
            #[cfg(feature = "alloc")]
            Storage::Heap(bytes) => &mut bytes[..self.len],
        }
    }
}

impl Clone for SharedSecret {
    fn clone(&self) -> Self {
        let storage = match self.storage {
            Storage::Inline(_) => Storage::Inline([0; 64]),
            #[cfg(feature = "alloc")]
            Storage::Heap(_) => Storage::Heap([0; 64].into()),
        };
        let mut copy = Self { storage, len: self.len };
        copy.as_bytes_mut().copy_from_slice(self.as_bytes());
        copy
    }
}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

/// Compares a register at a time, where `subtle` would pass a barrier for each byte.
pub(super) fn secrets_equal(a: &[u8], b: &[u8]) -> Choice {
    wiping_stack::<{ stack_depth!(1, 1, 4) }, _>(|| {
        Choice::from(Mask::slices_equal(a, b).select(1u8, 0))
    })
}

impl ConstantTimeEq for SharedSecret {
    fn ct_eq(&self, other: &Self) -> Choice {
        secrets_equal(self.as_bytes(), other.as_bytes())
    }
}

impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl Eq for SharedSecret {}

impl Drop for SharedSecret {
    fn drop(&mut self) {
        self.as_bytes_mut().zeroize();
    }
}

impl ZeroizeOnDrop for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SharedSecret({} bytes)", self.len)
    }
}
